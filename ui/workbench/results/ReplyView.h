#pragma once

#include "core/script/run/RunReport.h"

#include <QWidget>

class QLabel;
class QTextEdit;

namespace lockscope {

class ReadOnlyTable;

/// Shows a reply in redis-cli format with its Lua value and an explanation, next to the same reply as a typed tree.
class ReplyView : public QWidget {
    Q_OBJECT

public:
    explicit ReplyView(QWidget* parent = nullptr);

    void showReport(const RunReport& report);
    /// Shows `hint` instead of a reply.
    void showHint(const QString& hint);
    /// If a reply is shown, labels it as predating the last change to the script or its arguments.
    void markOutdated();

protected:
    void changeEvent(QEvent* event) override;

private:
    enum class ParagraphStyle { Code, ErrorCode, Prose, ErrorProse, Hint };

    void showParagraphs();

    QLabel* m_originLabel;
    QTextEdit* m_textView;
    ReadOnlyTable* m_tree;
    QList<std::pair<ParagraphStyle, QString>> m_paragraphs;
};

} // namespace lockscope
