#include "ui/lessons/LessonText.h"

#include "ui/common/Theme.h"

#include <QRegularExpression>

namespace lockscope {

QString formatLessonHtml(const LocalizedText& text, const QString& fontSize)
{
    static const QRegularExpression codePattern("`([^`]+)`");
    static const QRegularExpression emphasisPattern(R"(\*\*(.+?)\*\*)");
    const QString html =
        text.toString()
            .toHtmlEscaped()
            .replace(codePattern, "<span style=\"font-family:'" + getMonospaceFont().family() + "'\">\\1</span>")
            .replace(emphasisPattern, "<b>\\1</b>")
            .replace(u'\n', "<br>");
    return QStringLiteral("<span style='font-size:%1'>%2</span>").arg(fontSize, html);
}

QString stripLessonMarkup(const LocalizedText& text)
{
    return text.toString().remove(u'`').remove("**");
}

LessonLabel::LessonLabel(const QString& name, const LocalizedText& text, QString fontSize)
    : m_fontSize(std::move(fontSize))
{
    setObjectName(name);
    setTextFormat(Qt::RichText);
    setWordWrap(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setText(formatLessonHtml(text, m_fontSize));
}

void LessonLabel::showText(const LocalizedText& text)
{
    setText(formatLessonHtml(text, m_fontSize));
    setVisible(!text.isEmpty());
}

} // namespace lockscope
