#include "core/config/YamlSettings.h"

#include "core/base/Tr.h"
#include "core/config/LineSettings.h"

#include <QRegularExpression>
#include <QSet>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <sstream>

namespace lockscope {
namespace {

/// YAML::LoadAll() loops forever on a stray comma, producing empty documents, so the documents are counted first.
bool isWithinDocumentLimit(const std::string& text)
{
    struct NullEventHandler : YAML::EventHandler {
        using StringRef = const std::string&;
        void OnDocumentStart(const YAML::Mark&) override { }
        void OnDocumentEnd() override { }
        void OnNull(const YAML::Mark&, YAML::anchor_t) override { }
        void OnAlias(const YAML::Mark&, YAML::anchor_t) override { }
        void OnScalar(const YAML::Mark&, StringRef, YAML::anchor_t, StringRef) override { }
        void OnSequenceStart(const YAML::Mark&, StringRef, YAML::anchor_t, YAML::EmitterStyle::value) override { }
        void OnSequenceEnd() override { }
        void OnMapStart(const YAML::Mark&, StringRef, YAML::anchor_t, YAML::EmitterStyle::value) override { }
        void OnMapEnd() override { }
    } handler;
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    for (int documentCount = 0; documentCount <= maxDocuments; ++documentCount) {
        if (!parser.HandleNextDocument(handler))
            return true;
    }
    return false;
}

/// Rewrites the non-standard syntax that other tools add to YAML and JSON, so that yaml-cpp accepts it. Preserves line
/// numbers.
std::string preprocessYaml(QString text)
{
    constexpr auto multilineOption = QRegularExpression::MultilineOption;
    static const QRegularExpression commentPattern(R"(^[ \t]*(?://|```).*$)", multilineOption);
    static const QRegularExpression mavenPattern(R"(^[^"':\n]++: ++\K@([\w.-]++)@(?=[ \t]|$))", multilineOption);
    static const QRegularExpression helmOrSymfonyPattern(R"(^[^"':\n]++: ++\K(?=\{\{|%env\())", multilineOption);
    static const QRegularExpression trailingCommaPattern(R"([,;]\s*\z)");
    return text.remove(commentPattern)
        .replace(mavenPattern, "${\\1}")
        .replace(helmOrSymfonyPattern, "$")
        .remove(trailingCommaPattern)
        .toStdString();
}

/// Flattens the node trees of one text. It enforces size limits, because an alias can repeat a subtree or form a cycle.
class YamlFlattener {
public:
    /// `parentSetting` supplies the name prefix and the line offset.
    Result<QList<SettingList>> parseDocuments(const QString& text, const Setting& parentSetting = {});

private:
    using Entries = std::vector<std::pair<QString, YAML::Node>>;

    Result<void> checkLimits(qsizetype characterCount, int depth);
    Result<void> collectEntries(const YAML::Node& map, int depth, Entries& entries, QSet<QString>& keys);
    Result<void> visitNode(const YAML::Node& node, Setting setting, int depth, SettingList& settings);
    Result<void> visitItem(const YAML::Node& item, Setting setting, int index, int depth, SettingList& settings);
    Result<void> visitScalar(const Setting& setting, SettingList& settings);

    qsizetype m_characterCount = 0;
    int m_nodeCount = 0;
    int m_lineOffset = 0;
    bool m_isEmbedded = false;
};

Result<QList<SettingList>> YamlFlattener::parseDocuments(const QString& text, const Setting& parentSetting)
{
    static const QRegularExpression tabIndentPattern(R"(\A(?!(?:\s*//.*\n)*\s*[{\["])(?:.*\n)*? *\K\t\s*?[^\s#])");
    static const QRegularExpression missingSpacePattern(
        R"(^ ++(?:host|port|url|address|username|password|database):\S)", QRegularExpression::MultilineOption);
    const auto makeSyntaxError = [&parentSetting](qsizetype line, const QString& cause) {
        return Setting{.lineNumber = parentSetting.lineNumber + int(line) + 1}.makeLineError({.message = cause});
    };
    if (const QRegularExpressionMatch match = tabIndentPattern.match(text); match.hasMatch())
        return makeSyntaxError(text.left(match.capturedStart()).count(u'\n'),
                               Tr::tr("YAML is indented with spaces, not tabs."));
    if (const QRegularExpressionMatch match = missingSpacePattern.match(text); match.hasMatch())
        return makeSyntaxError(text.left(match.capturedStart()).count(u'\n'),
                               Tr::tr("YAML needs a space after the colon."));

    std::vector<YAML::Node> roots;
    try {
        const std::string source = preprocessYaml(text);
        if (!isWithinDocumentLimit(source))
            return fail(getTooManyDocumentsMessage());
        roots = YAML::LoadAll(source);
    } catch (const YAML::Exception& error) { // The exception's message may include a password, so it is not reported.
        return makeSyntaxError(error.mark.line,
                               Tr::tr("This is not valid YAML or JSON. Check the indentation and the brackets, "
                                      "and put a value with special characters in quotes."));
    }
    QList<SettingList> documents;
    for (const YAML::Node& root : roots) {
        m_lineOffset = parentSetting.lineNumber;
        if (const auto visitResult = visitNode(root, parentSetting, 0, documents.emplaceBack()); !visitResult)
            return fail(visitResult.error());
    }
    return documents;
}

Result<void> YamlFlattener::checkLimits(qsizetype characterCount, int depth)
{
    m_characterCount += characterCount;
    if (++m_nodeCount > 10'000 || m_characterCount > 1'000'000 || depth > 32) {
        return fail(Tr::tr(
            "With its aliases expanded, the text exceeds a limit: 10,000 values, 1,000,000 characters, or 32 levels."));
    }
    return {};
}

/// Collects the entries of `map`, followed by those merged with `<<`.
Result<void> YamlFlattener::collectEntries(const YAML::Node& map, int depth, Entries& entries, QSet<QString>& keys)
{
    std::vector<YAML::Node> mergedMaps;
    QSet<QString> ownKeys;
    for (const auto& entry : map) {
        const YAML::Node key = map.IsMap() ? entry.first : YAML::Node("<<");
        const QString name = QString::fromStdString(key.Scalar());
        if (auto limitResult = checkLimits(name.size(), depth); !limitResult)
            return limitResult;
        if (name == "<<")
            mergedMaps.push_back(map.IsMap() ? entry.second : YAML::Node(entry));
        else if (!keys.contains(name))
            entries.emplace_back(name, entry.second);
        ownKeys += name;
    }
    keys += ownKeys;
    for (const YAML::Node& mergedMap : mergedMaps) {
        if (auto collectResult = collectEntries(mergedMap, depth + 1, entries, keys); !collectResult)
            return collectResult;
    }
    return {};
}

Result<void> YamlFlattener::visitNode(const YAML::Node& node, Setting setting, int depth, SettingList& settings)
{
    setting.lineNumber = m_lineOffset + node.Mark().line + 1;
    setting.value = node.IsMap() && node.size() == 0 ? "{}" : QString::fromStdString(node.Scalar());
    // Only the application can resolve a custom tag such as `!secret name`.
    if (node.IsScalar() && node.Tag().size() > 1 && node.Tag().front() == '!' && !setting.value.contains("${"))
        setting.value = "${" + setting.name + u'}';
    Result<void> result = checkLimits(setting.name.size() + setting.value.size(), depth);
    if (result && node.size() == 0)
        return visitScalar(setting, settings);
    if (node.IsSequence()) {
        for (size_t i = 0; result && i < node.size(); ++i)
            result = visitItem(node[i], setting, int(i), depth + 1, settings);
        return result;
    }

    Entries entries;
    QSet<QString> keys;
    result = result.and_then([&] { return collectEntries(node, depth, entries, keys); });
    for (const auto& [key, value] : entries) {
        const Setting child{.name = setting.name.isEmpty() ? key : setting.name + u'.' + key};
        result = result.and_then([&, &value = value] { return visitNode(value, child, depth + 1, settings); });
    }
    return result;
}

Result<void> YamlFlattener::visitItem(const YAML::Node& item, Setting setting, int index, int depth,
                                      SettingList& settings)
{
    static const QRegularExpression assignmentPattern(R"(\A([\w.]+)=(.*)\z)");
    const auto getField = [&item](const char* key) {
        return item.IsMap() && item[key] ? QString::fromStdString(item[key].Scalar()) : QString();
    };
    const QString parentPath = setting.name.isEmpty() ? QString() : setting.name + u'.';
    const QRegularExpressionMatch match = assignmentPattern.match(QString::fromStdString(item.Scalar()));
    if (match.hasMatch()) { // A Docker Compose environment entry.
        setting.name = parentPath + match.captured(1);
        setting.value = match.captured(2);
    } else if (item.size() == 2 && !getField("name").isEmpty()
               && (item["value"] || item["valueFrom"])) { // A Kubernetes env entry.
        setting.name = parentPath + getField("name");
        setting.value = item["value"] ? getField("value") : "${" + getField("name") + u'}';
    } else if (item.size() == 2 && !getField("host").isEmpty() && !getField("port").isEmpty()
               && !parentPath.isEmpty()) {
        setting.value = Address{getField("host")}.toString().chopped(1) + getField("port");
    } else {
        if (item.IsMap())
            setting.name = parentPath + QString::number(index + 1);
        return visitNode(item, setting, depth, settings);
    }
    setting.lineNumber = m_lineOffset + item.Mark().line + 1;
    settings += setting;
    return checkLimits(setting.name.size() + setting.value.size(), depth);
}

/// A value may be an embedded file, such as a Redisson configuration in a Spring file, or a Spring file in a ConfigMap.
Result<void> YamlFlattener::visitScalar(const Setting& setting, SettingList& settings)
{
    static const QRegularExpression embeddedFilePattern(R"((?:redisson\.config|\.(?:ya?ml|properties))\z)");
    if (m_isEmbedded || !setting.name.contains(embeddedFilePattern) || !setting.value.contains(u'\n')) {
        settings += setting;
        settings.last().value = setting.value.endsWith(u'\n') ? setting.value.trimmed() : setting.value;
        return {};
    }
    const Setting parentSetting{.name = setting.name.endsWith(".config") ? setting.name.chopped(7) : QString(),
                                .lineNumber = setting.lineNumber};
    const int savedLineOffset = m_lineOffset;
    m_isEmbedded = true;
    const auto documents =
        isNested(setting.value) ? parseDocuments(setting.value, parentSetting) : parseLineSettings(setting.value);
    m_isEmbedded = false;
    m_lineOffset = savedLineOffset;
    return documents.transform([&settings](const QList<SettingList>& parsedDocuments) {
        for (const SettingList& document : parsedDocuments)
            settings += document;
    });
}

} // namespace

QString getTooManyDocumentsMessage()
{
    return Tr::tr("The text has a stray comma, or more than the limit of 100 documents.");
}

bool isNested(const QString& text)
{
    constexpr auto multilineOption = QRegularExpression::MultilineOption;
    static const QRegularExpression jsonPattern(R"(\A(?:\s++|(?:#|//|```).*+)*+(?:\{|\[\s*[{"']))");
    static const QRegularExpression assignmentPattern(R"(^(?:export )?[\w.-]+=)", multilineOption);
    static const QRegularExpression nestingPattern(
        R"(^( *+)[^\s#=][^=\n]{0,200}?:[ \t]*+(?:[&!]\S++[ \t]*+)?(?:#.*+)?\n(?:[ \t]*+(?:#.*+)?\n)*+\1(?:[ \t]++[^\s#]|- ))"
        R"(|^ *+- ++[\w"'.-]++:\s)"
        R"(|^[^=#\n:]{1,200}+: ++(?:&\w++ ++)?(?:\{.*:.*\},?|\[[^\]]*+(?<![:\d])\],?|\[[^:\n].*:\d+ *\]|[{\[]|[|>]-?)[ \t]*$)",
        multilineOption);
    return text.contains(jsonPattern) || (!text.contains(assignmentPattern) && text.contains(nestingPattern));
}

Result<QList<SettingList>> parseYamlSettings(const QString& text)
{
    return YamlFlattener().parseDocuments(text);
}

} // namespace lockscope
