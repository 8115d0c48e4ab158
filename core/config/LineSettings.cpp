#include "core/config/LineSettings.h"

#include "core/base/Tr.h"
#include "core/config/CliLine.h"
#include "core/redis/Url.h"

#include <QRegularExpression>

#include <algorithm>

namespace lockscope {
namespace {

/// Returns whether `name`, `separator` and `remainder` form a setting rather than addresses such as `db:6379` or `host1
/// host2`.
bool isSetting(const QString& name, const QString& separator, const QString& remainder, bool followsSettings)
{
    using enum SettingName::Role;
    static const QRegularExpression unambiguousNamePattern(R"(\A(?:(?:.*redis.*[_.])?(?:port|password|requirepass))\z)",
                                                           QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression addressSuffixPattern(R"(\A(?:\d+(?:[/?,;\s]|\z)|\$\{)|@)");
    const SettingName::Role role = SettingName::parse(name).role;
    if (separator.contains(u'=')
        || (separator.contains(u':') && (!separator.endsWith(u':') || remainder.isEmpty() || separator.size() > 1)))
        return true;
    if (remainder.startsWith("//"))
        return false;
    if (unambiguousNamePattern.match(name).hasMatch())
        return true;
    if (separator.contains(u':'))
        return role != Unknown
               && (!remainder.contains(addressSuffixPattern) || (followsSettings && role > PossibleUrls)
                   || (followsSettings && role == Host));
    return role == Host && !remainder.isEmpty()
           && (!normalizeSettingName(name).contains(u' ') || name.contains("redis.", Qt::CaseInsensitive));
}

/// Returns the offset in `remainder` at which the next setting starts, or its size if there is none. A `password=`
/// inside another program's connection string does not start a setting.
qsizetype findValueEnd(const QString& remainder, const SettingName& settingName, bool hasMultipleSettings)
{
    static const QRegularExpression nextNamePattern(R"([,;\s]+["']?([\w.-]{1,200}+)["']?(?:\s*=|:\s))");
    static const QRegularExpression leadingNamePattern(R"(\A(?:\w+|Data Source)=)");
    if (isOptionString(remainder)
        || (settingName.role != SettingName::Role::Password && remainder.contains(leadingNamePattern)))
        return remainder.size();
    for (const QRegularExpressionMatch& match : nextNamePattern.globalMatch(remainder)) {
        const SettingName nextName = SettingName::parse(match.captured(1));
        const bool isRelated = (nextName.prefix == settingName.prefix || isRedisName(nextName.prefix)
                                || (nextName.prefix.isEmpty() && settingName.role != SettingName::Role::Unknown));
        if (hasMultipleSettings || (nextName.role != SettingName::Role::Unknown && isRelated))
            return match.capturedStart();
    }
    return remainder.size();
}

/// Moves a quoted value from the start of `remainder` into `setting`. Returns false if there is none.
bool consumeQuotedValue(QString& remainder, Setting& setting)
{
    static const QRegularExpression quotedPattern(
        R"re(\A(?|"((?:[^"\\]++|\\.)*+)"|'((?:[^']++|'')*+)'|`([^`]*)`)(?=[\s,;}]*(?:\z|#|["']?[\w.-]+["']?\s*(?:=|:(?!//)))))re");
    static const QRegularExpression escapePattern(R"(\\(["\\$]))");
    const QRegularExpressionMatch match = quotedPattern.match(remainder);
    if (!match.hasMatch())
        return false;
    setting.value = match.captured(1);
    if (remainder.startsWith(u'"'))
        setting.value.replace(escapePattern, "\\1");
    else if (remainder.startsWith(u'\''))
        setting.value.replace("''", "'");
    if (remainder.startsWith(u'\'') && setting.syntax == Setting::Syntax::Shell)
        setting.syntax = Setting::Syntax::Literal;
    remainder = remainder.mid(match.capturedEnd());
    return true;
}

/// Decodes escape sequences as java.util.Properties does.
QString unescapePropertyValue(const QString& value)
{
    static const QRegularExpression escapePattern(R"(\\(?:u([0-9A-Fa-f]{4})|([tnrf])|(.?)))");
    QString unescaped;
    qsizetype offset = 0;
    for (const QRegularExpressionMatch& match : escapePattern.globalMatch(value)) {
        unescaped += value.mid(offset, match.capturedStart() - offset);
        if (match.hasCaptured(1))
            unescaped += QChar(match.captured(1).toUShort(nullptr, 16));
        else if (match.hasCaptured(2))
            unescaped += QStringView(u"\t\n\r\f").at(QStringView(u"tnrf").indexOf(match.capturedView(2)));
        else
            unescaped += match.captured(3);
        offset = match.capturedEnd();
    }
    return unescaped + value.mid(offset);
}

bool endsInUnescapedBackslash(QStringView line)
{
    const auto lastNonBackslash =
        std::find_if(line.rbegin(), line.rend(), [](QChar character) { return character != u'\\'; });
    return (lastNonBackslash - line.rbegin()) % 2 == 1;
}

/// Returns the property that starts at `lines[index]`, joined as by java.util.Properties: a trailing backslash, the
/// line break and the next line's indentation are removed. Advances `index` to the last line of the property.
QString joinPropertyLines(const QStringList& lines, int& index)
{
    static const QRegularExpression indentationPattern(R"(\A[ \t\f]+)");
    QString property;
    for (;; ++index) {
        const QString line = QString(lines.at(index)).remove(indentationPattern);
        if (endsInUnescapedBackslash(line) && index + 1 < lines.size()) {
            property += line.chopped(1);
            continue;
        }
        // Trailing white space is trimmed later, except for an escaped space.
        const QString trimmed = line.trimmed();
        const bool endsInEscapedSpace = endsInUnescapedBackslash(trimmed) && trimmed.size() < line.size();
        return property + trimmed + (endsInEscapedSpace ? "u0020" : "");
    }
}

/// Returns an empty list if the line has no setting name. With `isSpringProperties`, a dotted name also uses Java
/// syntax after `:`, and quotes are part of the value. TOML and flat YAML have dotted names too, but use quotes as
/// delimiters.
SettingList parseSettingsLine(QString remainder, bool followsSettings, bool isSpringProperties)
{
    static const QRegularExpression linePrefixPattern(R"(\A(?:[$-]\s+)?(?:(?:export|set)\s+)?)",
                                                      QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression namedSettingPattern(
        R"(\A[\s,;{]*["']?([\p{L}_%][\p{L}\p{N}_.\[\]-]{0,200}+(?: [\p{L}]+){0,3}?(?=["']?\s*(?:=|:\s|:\z))|[\p{L}_][\p{L}\p{N}_.-]{0,200}+)(["']?\s*[=:]\s*|\s+|\z))");
    static const QRegularExpression arrayIndexPattern(R"(\[\d+\]\z)");
    static const QRegularExpression commentPattern(R"(\s#.*\z)");
    static const QRegularExpression trailingPunctuationPattern(R"([\s,;]+\z|\A[^{]*?\K[\s,;}]+\z)");
    SettingList settings;
    if (isOptionString(remainder.remove(linePrefixPattern)))
        return settings;
    for (auto match = namedSettingPattern.match(remainder); match.hasMatch();
         match = namedSettingPattern.match(remainder)) {
        const QString name = match.captured(1).remove(arrayIndexPattern);
        const QString separator = match.captured(2);
        remainder = remainder.mid(match.capturedEnd());
        if (settings.isEmpty() && !isSetting(name, separator, remainder, followsSettings))
            break;

        const bool isProperty = name.contains(u'.') && (separator.contains(u'=') || isSpringProperties);
        const bool isShell = !isProperty && separator.contains(u'=');
        Setting& setting = settings.emplaceBack(
            Setting{.name = name, .syntax = isShell ? Setting::Syntax::Shell : Setting::Syntax::Plain});
        if (!(isProperty && isSpringProperties) && consumeQuotedValue(remainder, setting))
            continue;
        // In a properties file, a comment must be a whole line.
        if (!isProperty)
            remainder =
                remainder.startsWith("# ") && separator.endsWith(u' ') ? QString() : remainder.remove(commentPattern);
        const SettingName settingName = SettingName::parse(name);
        const bool isPassword =
            settingName.role == SettingName::Role::Password || settingName.role == SettingName::Role::SentinelPassword;
        const qsizetype valueEnd =
            isProperty && settings.size() == 1 && isPassword
                ? remainder.size()
                : findValueEnd(remainder, settingName,
                               settings.size() > 1 && settingName.role != SettingName::Role::Password);
        setting.value = remainder.left(valueEnd).trimmed();
        remainder = remainder.mid(valueEnd);
        if (isProperty)
            setting.value = unescapePropertyValue(setting.value);
        if (!isPassword)
            setting.value.remove(trailingPunctuationPattern);
        if (setting.value == "{")
            setting.value.clear();
    }
    return settings;
}

class LineSettingsParser {
public:
    explicit LineSettingsParser(bool isSpringProperties)
        : m_isSpringProperties(isSpringProperties)
    {
    }

    Result<void> parseLine(const QString& line, int lineNumber);

    QList<SettingList> documents{{}};

private:
    Result<void> parseUnnamedLine(const QString& line, int lineNumber);

    bool m_isSpringProperties;
    QString m_section;                        ///< The current section of an INI or TOML file.
    std::optional<Setting> m_previousSetting; ///< The setting whose value an unnamed line may supply or continue.
    bool m_hasReadValue = false;
};

Result<void> LineSettingsParser::parseLine(const QString& line, int lineNumber)
{
    static const QRegularExpression documentSeparatorPattern(R"(\A[#!]?---\z)");
    static const QRegularExpression blankLinePattern(R"(\A(?:(?:[#!;]|//|```).*|[\[\]{},;]*)\z)");
    static const QRegularExpression sectionPattern(R"(\A\[([A-Za-z][\w. -]{0,200})\]\z)");
    if (line.contains(documentSeparatorPattern)) {
        documents.emplaceBack();
    } else if (const QRegularExpressionMatch match = sectionPattern.match(line); match.hasMatch()) {
        m_section = match.captured(1) + u'.';
    } else if (line.contains(blankLinePattern)) {
        return {};
    } else if (isCliLine(line)) {
        documents.last() += Setting{.value = line, .lineNumber = lineNumber, .syntax = Setting::Syntax::Command};
    } else {
        SettingList settings = parseSettingsLine(line, m_hasReadValue, m_isSpringProperties);
        if (settings.isEmpty())
            return parseUnnamedLine(line, lineNumber);
        for (Setting& setting : settings) {
            setting.name.prepend(m_section);
            setting.lineNumber = lineNumber;
            setting.classify();
            m_hasReadValue |=
                !setting.value.isEmpty() && !setting.isAddressList() && setting.role != SettingName::Role::Unknown;
        }
        m_previousSetting = settings.last();
        documents.last() += settings;
    }
    return {};
}

Result<void> LineSettingsParser::parseUnnamedLine(const QString& line, int lineNumber)
{
    static const QRegularExpression portSuffixPattern(R"(:\d+(?:/\d+)?["']?,?\z)");
    // A .env variable or a properties key may appear without a value.
    static const QRegularExpression variablePattern(R"(\A[A-Z]++(?:_[A-Z\d]++)++\z)");
    static const QRegularExpression propertyKeyPattern(R"(\A[a-z][\w-]*+(?:\.[\w-]++)++\z)");
    if (m_previousSetting && !m_previousSetting->value.isEmpty()
        && (m_previousSetting->syntax == Setting::Syntax::Plain
                ? m_previousSetting->role == SettingName::Role::Unknown
                      && m_previousSetting->name.contains(propertyKeyPattern) && line.contains(propertyKeyPattern)
                : line.contains(variablePattern)))
        return {};
    const bool expectsAddresses = !m_previousSetting || m_previousSetting->isAddressList();
    const bool isAddress = line.contains("://") || isOptionString(line)
                           || (m_previousSetting && m_previousSetting->role != SettingName::Role::Unknown
                               && !m_previousSetting->value.isEmpty() && line.contains(portSuffixPattern));
    const bool isUnderName = m_previousSetting && expectsAddresses && m_previousSetting->value.isEmpty();
    const Setting setting{
        .name = isUnderName ? m_previousSetting->name : QString(), .value = line, .lineNumber = lineNumber};
    if (!expectsAddresses && !isAddress)
        return setting.makeLineError({.message = Tr::tr("A value must be on the same line as its setting name.")});
    documents.last() += setting;
    return {};
}

} // namespace

Result<QList<SettingList>> parseLineSettings(const QString& text)
{
    static const QRegularExpression unclosedQuotePattern(R"(\A[\w ]{1,200}=\s*(["'])(?:(?!\1).)*+\z)");
    static const QRegularExpression optionPattern(R"(\A[A-Za-z]+ ?=)");
    const QStringList lines = text.trimmed().contains(u'\n') ? text.split(u'\n') : QStringList{text};
    static const QRegularExpression springPropertyPattern(R"(^[ \t]*+spring\.[\w.\[\]-]++[ \t]*+=)",
                                                          QRegularExpression::MultilineOption);
    static const QRegularExpression assignedPropertyPattern(R"(\A[\w-]++\.[\w.\[\]-]++\s*+=)");
    static const QRegularExpression propertyPattern(R"(\A[\w-]++\.[\w.\[\]-]++[\s=:])");
    const bool isSpringProperties = text.contains(springPropertyPattern);
    LineSettingsParser parser(isSpringProperties);
    for (int i = 0; i < lines.size(); ++i) {
        const int lineNumber = lines.size() > 1 ? i + 1 : 0;
        QString line = lines.at(i).trimmed();
        if (line.contains(isSpringProperties ? propertyPattern : assignedPropertyPattern)
            && !isOptionString(line.section(u'=', 1).left(1000))) {
            if (const auto parseResult = parser.parseLine(joinPropertyLines(lines, i).trimmed(), lineNumber);
                !parseResult)
                return fail(parseResult.error());
            continue;
        }
        // A line continues after a backslash, and a quoted .env value continues to the line that ends with its closing
        // quote.
        const QString quote = unclosedQuotePattern.match(line).captured(1);
        const auto containsQuote = [&quote](const QString& laterLine) {
            return laterLine.contains(quote);
        }; // Matches immediately if `quote` is empty.
        if (const auto closingLine = std::find_if(lines.begin() + i + 1, lines.end(), containsQuote);
            !quote.isEmpty() && closingLine != lines.end() && closingLine->trimmed().endsWith(quote)
            && closingLine->count(quote) == 1) {
            while (lines.begin() + i != closingLine)
                line += u' ' + lines.at(++i).trimmed();
        }
        while (line.endsWith(u'\\') && !line.endsWith("\\\\") && !line.startsWith(u'#') && i + 1 < lines.size())
            line.replace(line.size() - 1, 1, u' ' + lines.at(++i).trimmed());
        // An Azure connection string continues after a trailing comma.
        for (int nextIndex = i + 1; line.endsWith(u',') && nextIndex < lines.size(); ++nextIndex) {
            const QString nextLine = lines.at(nextIndex).trimmed();
            if (!nextLine.isEmpty()
                && !(nextLine.contains(optionPattern) && isOptionString(line.left(1000) + nextLine)))
                break;
            line += nextLine;
            i = nextIndex;
        }
        if (const auto parseResult = parser.parseLine(line.trimmed(), lineNumber); !parseResult)
            return fail(parseResult.error());
    }
    return parser.documents;
}

} // namespace lockscope
