#include "core/script/semantic/ScriptDirectives.h"

#include "core/base/Bytes.h"
#include "core/script/lua/Lexer.h"

#include <QRegularExpression>

namespace lockscope {
namespace {

/// Returns the name at the start of `description`, without the explanation that often follows it.
QString extractLeadingName(const QString& description)
{
    static const QRegularExpression suffixPattern(R"(\s*(?:[(,;]|[.:]\s|\s-).*|[.'"`])");
    return toDisplayText(QString(description).remove(suffixPattern).simplified().toUtf8(), 24);
}

} // namespace

ScriptDirectives::ScriptDirectives(QByteArrayView script)
{
    for (const QByteArray& token : script.first(lua::getShebangLength(script)).toByteArray().simplified().split(' ')) {
        if (token.toLower().startsWith("name="))
            m_libraryName = token.sliced(5);
        if (token.startsWith("flags="))
            m_flags += token.sliced(6).split(',');
    }
    m_flags.removeAll(QByteArray());

    static const QRegularExpression ignorePattern(R"(\blockscope\s*:\s*ignore\s+([\w-]+(?:[\s,]+[\w-]+)*))");
    static const QRegularExpression separatorPattern(R"([\s,]+)");
    static const QRegularExpression includePattern(R"(^-*\s*@include\b)");
    for (const lua::Comment& comment : lua::extractComments(script)) {
        const QString text = QString::fromUtf8(comment.text);
        m_includesCode |= text.contains(includePattern);
        for (const QString& id :
             ignorePattern.match(text.toLower()).captured(1).split(separatorPattern, Qt::SkipEmptyParts))
            m_suppressions.insert({comment.targetLine, id});
        for (const QString& line : comment.isInHeader ? text.split(u'\n') : QStringList())
            parseArgumentNames(line);
    }
}

void ScriptDirectives::parseArgumentNames(const QString& line)
{
    static const QRegularExpression declarationPattern(
        R"(^[\s*@-]*(KEYS|ARGV)\s*(?:\[\s*(\d{1,6})\s*\]\s*[:=-]*>?|[:=])\s*(.*))",
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = declarationPattern.match(line);
    if (!match.hasMatch())
        return;
    QHash<qint64, QString>& names =
        m_argumentNames[size_t(match.captured(1).toUpper() == u"KEYS" ? ArgumentTable::Keys : ArgumentTable::Argv)];
    if (match.capturedLength(2) > 0)
        return void(names.insert(match.captured(2).toInt(), extractLeadingName(match.captured(3))));

    static const QRegularExpression parenthesesPattern(R"(\([^)]*\))");
    for (qint64 index = 0; const QString& name : match.captured(3).remove(parenthesesPattern).split(u','))
        names.insert(++index, extractLeadingName(name));
}

} // namespace lockscope
