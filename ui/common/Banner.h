#pragma once

#include <QFrame>

class QHBoxLayout;
class QLabel;

namespace lockscope {

/// A colored message with a headline, an explanation and action buttons. A symbol also indicates its Tone.
class Banner : public QFrame {
    Q_OBJECT

public:
    enum class Tone { Info, Good, Warning, Danger };

    /// The banner is hidden until showMessage() is called.
    explicit Banner(QWidget* parent = nullptr);

    void showMessage(Tone tone, const QString& headline, const QString& explanation = {});
    void addButton(QWidget* button);

    QString getText() const;

private:
    QLabel* m_headlineLabel;
    QLabel* m_explanationLabel;
    QHBoxLayout* m_rowLayout;
};

/// Returns "●", "✓", "▲" or "■" for Info, Good, Warning or Danger.
QString getToneSymbol(Banner::Tone tone);

} // namespace lockscope
