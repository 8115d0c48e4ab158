#include "ui/help/Manual.h"

#include "core/base/Tr.h"

#include <QAbstractTextDocumentLayout>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextFrame>

namespace lockscope {

Manual::Manual(QWidget* parent)
    : QTextBrowser(parent)
{
    setFrameShape(NoFrame);
    setOpenLinks(false);
    document()->setDocumentMargin(20);
    connect(this, &QTextBrowser::anchorClicked, this, &Manual::openLink);
    setSource(QUrl("qrc:/manual/README.md"));
}

QVariant Manual::loadResource(int type, const QUrl& name)
{
    QVariant resource = QTextBrowser::loadResource(type, name);
    if (type == QTextDocument::MarkdownResource && !name.path().endsWith("README.md"))
        return "[← " + Tr::tr("Contents") + "](../README.md#manual)\n\n" + QString::fromUtf8(resource.toByteArray());
    if (type != QTextDocument::ImageResource || resource.isNull())
        return resource;
    return QImage::fromData(resource.toByteArray())
        .scaledToWidth(60 * fontInfo().pixelSize(), Qt::SmoothTransformation);
}

void Manual::openLink(const QUrl& link)
{
    const QUrl page = source().resolved(link).adjusted(QUrl::RemoveFragment);
    if (page.scheme() != u"qrc" || !page.path().endsWith(".md"))
        return;
    setSource(page);
    scrollToHeading(link.fragment());
}

/// Searches the headings, because Qt does not create anchors for Markdown headings.
void Manual::scrollToHeading(const QString& anchor)
{
    static const QRegularExpression punctuationPattern("[^\\w -]");
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0
            && block.text().toLower().remove(punctuationPattern).replace(u' ', u'-') == anchor) {
            document()->documentLayout()->frameBoundingRect(
                document()->rootFrame()); // Forces layout of the whole document.
            return verticalScrollBar()->setValue(int(document()->documentLayout()->blockBoundingRect(block).top()));
        }
    }
}

} // namespace lockscope
