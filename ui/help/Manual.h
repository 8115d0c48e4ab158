#pragma once

#include <QTextBrowser>

namespace lockscope {

/// A browser for the README and the docs/ pages that are embedded as resources. It ignores all other links.
class Manual : public QTextBrowser {
    Q_OBJECT

public:
    explicit Manual(QWidget* parent = nullptr);

    QVariant loadResource(int type, const QUrl& name) override;

private:
    void openLink(const QUrl& link);
    void scrollToHeading(const QString& anchor);
};

} // namespace lockscope
