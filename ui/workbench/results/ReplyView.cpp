#include "ui/workbench/results/ReplyView.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/script/run/ReplyFormatting.h"
#include "ui/common/ReadOnlyTable.h"
#include "ui/common/Widgets.h"
#include "ui/workbench/WorkbenchColors.h"
#include "ui/workbench/results/ValueRows.h"

#include <QGridLayout>
#include <QTextEdit>

namespace lockscope {
namespace {

QString getReplyTypeName(const Reply& reply)
{
    switch (reply.type) {
    case Reply::Type::Nil:
        return Tr::tr("nil");
    case Reply::Type::Status:
        return Tr::tr("status");
    case Reply::Type::Error:
        return Tr::tr("error");
    case Reply::Type::Integer:
        return Tr::tr("integer");
    case Reply::Type::Bulk:
        return Tr::tr("string");
    case Reply::Type::Array:
        return Tr::tr("array");
    }
    return {};
}

void addReplyRows(ReadOnlyTable& tree, const Reply& reply, const QString& indexPrefix = {},
                  QTreeWidgetItem* parent = nullptr)
{
    const QString value = reply.type == Reply::Type::Array
                              ? formatPlural(reply.elements.size(), Tr::tr("%1 item"), Tr::tr("%1 items"))
                              : formatBrief(reply, 400);
    QTreeWidgetItem* row = tree.addRow({{indexPrefix + getReplyTypeName(reply), &Theme::muted},
                                        {value, reply.isError() ? &Theme::danger : &Theme::text}},
                                       parent);
    if (const ValueNode decodedValue = ValueNode::fromBytes({}, reply.bytes); !decodedValue.encoding.isEmpty())
        addValueRow(tree, {decodedValue.encoding, decodedValue.text, decodedValue.children}, row);
    for (qsizetype i = 0; i < reply.elements.size(); ++i)
        addReplyRows(tree, reply[i], QStringLiteral("%1) ").arg(i + 1), row);
}

} // namespace

ReplyView::ReplyView(QWidget* parent)
    : QWidget(parent)
    , m_originLabel(createPlainLabel({}, "muted"))
    , m_textView(new QTextEdit)
    , m_tree(ReadOnlyTable::createCodeTable("replyTree", Tr::tr("Reply, as a tree"), 2))
{
    m_textView->setObjectName("replyText");
    m_textView->setAccessibleName(Tr::tr("Reply"));
    m_textView->setReadOnly(true);
    m_textView->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_textView->setFrameShape(QFrame::NoFrame);
    m_textView->setMinimumHeight(24);
    m_textView->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_textView->document()->setDocumentMargin(0);
    m_textView->setUndoRedoEnabled(false);
    m_tree->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    auto* headerLayout = new QHBoxLayout;
    headerLayout->addWidget(createSectionLabel(Tr::tr("Reply")));
    headerLayout->addWidget(m_originLabel, 1);
    auto* bodyLayout = new QHBoxLayout;
    bodyLayout->addWidget(m_textView, 2);
    bodyLayout->addWidget(m_tree, 1);
    auto* columnLayout = new QVBoxLayout(this);
    columnLayout->setContentsMargins({});
    columnLayout->addLayout(headerLayout);
    columnLayout->addLayout(bodyLayout, 1);
    showHint(Tr::tr("Run the script to see its reply here."));
}

void ReplyView::showHint(const QString& hint)
{
    m_originLabel->clear();
    m_tree->clear();
    m_tree->hide();
    m_paragraphs = {{ParagraphStyle::Hint, hint}};
    showParagraphs();
}

void ReplyView::markOutdated()
{
    if (!m_paragraphs.isEmpty() && m_paragraphs.first().first != ParagraphStyle::Hint)
        m_originLabel->setText(Tr::tr("from before your last change"));
}

void ReplyView::showReport(const RunReport& report)
{
    m_originLabel->setText(
        report.mode == RunReport::Mode::Real ? QString() : Tr::tr("from a private copy; your server is unchanged"));
    m_tree->clear();
    m_tree->setVisible(report.reply && !report.reply->isError());
    m_paragraphs.clear();
    if (report.reply) {
        const Reply truncatedReply = truncateReply(*report.reply);
        m_paragraphs.append({truncatedReply.isError() ? ParagraphStyle::ErrorCode : ParagraphStyle::Code,
                             formatRedisCliReply(truncatedReply)});
        if (truncatedReply != *report.reply)
            m_paragraphs.append(
                {ParagraphStyle::Hint,
                 Tr::tr("Only the start of this reply is shown. lockscope-cli eval prints all of it.")});
        addReplyRows(*m_tree, truncatedReply);
        m_tree->expandAll();
        m_tree->fitColumns();
    } else {
        m_paragraphs.append({ParagraphStyle::ErrorProse, report.reply.error().message});
    }
    if (report.luaValue)
        m_paragraphs.append(
            {ParagraphStyle::Hint, Tr::tr("In Lua it was %1").arg(toDisplayText(*report.luaValue, 400))});
    if (const QStringList sentences = explainReply(report); !sentences.isEmpty())
        m_paragraphs.append({ParagraphStyle::Prose, sentences.join(u' ')});
    showParagraphs();
}

void ReplyView::showParagraphs()
{
    m_textView->clear();
    QTextCursor cursor(m_textView->document());
    for (const auto& [paragraphStyle, text] : std::as_const(m_paragraphs)) {
        QTextBlockFormat blockFormat;
        blockFormat.setTopMargin(6);
        if (!cursor.atStart())
            cursor.insertBlock(blockFormat);
        QTextCharFormat format;
        format.setFont(paragraphStyle == ParagraphStyle::Code || paragraphStyle == ParagraphStyle::ErrorCode
                           ? getMonospaceFont()
                           : font());
        format.setForeground(paragraphStyle == ParagraphStyle::ErrorCode || paragraphStyle == ParagraphStyle::ErrorProse
                                 ? getTheme().danger
                             : paragraphStyle == ParagraphStyle::Hint ? getTheme().muted
                                                                      : getTheme().text);
        cursor.insertText(text, format);
    }
    m_textView->moveCursor(QTextCursor::Start);
}

void ReplyView::changeEvent(QEvent* event)
{
    if (isAppearanceChange(event))
        showParagraphs();
}

} // namespace lockscope
