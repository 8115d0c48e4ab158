#include "core/locks/formats/declarative/FormatDefinition.h"

#include "core/base/JsonObjectReader.h"
#include "core/base/Tr.h"
#include "core/base/Unprintable.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace lockscope {
namespace {

using Storage = FormatVariant::Storage;

/// The methods with a `field` parameter leave it unchanged if the JSON field is absent, which implements variant
/// inheritance.
class FormatObjectReader : public JsonObjectReader {
public:
    FormatObjectReader(JsonParseContext& parseContext, const QJsonValue& object, QString path)
        : JsonObjectReader(parseContext, object, std::move(path))
        , m_parseContext(parseContext)
    {
    }

    /// Reads a string or an array of strings.
    QStringList readStringOrList(const QString& name)
    {
        return readValue(name).isArray() ? readStringList(name) : QStringList{readString(name)};
    }

    Patterns readPatterns(const QString& name)
    {
        Patterns parsedPatterns;
        for (const QString& item : readStringOrList(name)) {
            const Result<Pattern> pattern = Pattern::parse(item);
            pattern ? parsedPatterns.append(*pattern) : reportError(name, pattern.error().message);
        }
        return parsedPatterns;
    }

    Pattern readPattern(const QString& name)
    {
        readString(name);
        return readPatterns(name).value(0);
    }

    void readField(const QString& name, Patterns& field) { field = hasField(name) ? readPatterns(name) : field; }
    void readField(const QString& name, std::optional<Pattern>& field)
    {
        field = hasField(name) ? readPattern(name) : field;
    }
    void readField(const QString& name, bool& field) { field = hasField(name) ? readBool(name) : field; }
    void readField(const QString& name, LocalizedText& field) { field = hasField(name) ? readText(name) : field; }
    void readField(const QString& name, QStringList& field) { field = hasField(name) ? readStringOrList(name) : field; }

    void readField(const QString& name, QByteArrayList& field)
    {
        if (!hasField(name))
            return;
        field.clear();
        for (const QString& item : readStringOrList(name))
            field += item.toUtf8();
    }

    /// `choices` are in the order of the enumerators. An empty entry cannot be selected.
    template <class Enum>
    void readEnum(const QString& name, Enum& field, QStringList choices)
    {
        if (!hasField(name))
            return;
        const QString item = readString(name).toLower();
        if (!item.isEmpty() && choices.contains(item)) {
            field = Enum(choices.indexOf(item));
        } else {
            choices.removeAll(QString());
            reportError(name, Tr::tr("The value must be one of: %1.").arg(choices.join(", ")));
        }
    }

    template <class T, class Reader>
    void readNullableObject(const QString& name, std::optional<T>& field, Reader readElement)
    {
        if (hasField(name))
            field = readValue(name).isNull()
                        ? std::nullopt
                        : std::optional(readObjectAs<FormatObjectReader>(m_parseContext, name, readElement));
    }

    template <class T, class Reader>
    void readObjectList(const QString& name, QList<T>& field, Reader readElement)
    {
        if (hasField(name))
            field = readObjectsAs<FormatObjectReader>(m_parseContext, name, readElement, Requirement::Optional);
    }

private:
    JsonParseContext& m_parseContext;
};

FormatVariant::Companion readCompanion(FormatObjectReader& fields)
{
    FormatVariant::Companion companion{fields.readPattern("key")};
    fields.readField("fields", companion.fields);
    fields.readField("value", companion.value);
    fields.readField("needed", companion.isRequired);
    return companion;
}

FormatVariant::CleanupKey readCleanupKey(FormatObjectReader& fields)
{
    FormatVariant::CleanupKey cleanupKey{fields.readPattern("key")};
    fields.readField("member", cleanupKey.member);
    fields.readField("same_owner", cleanupKey.needsSameOwner);
    return cleanupKey;
}

JobQueueKeys readJobQueues(FormatObjectReader& fields)
{
    JobQueueKeys jobQueues{.idField = fields.readString("id").toUtf8()};
    for (const Pattern& keyPattern : fields.readPatterns("in")) {
        const QByteArray setKey = keyPattern.getCaptureNames().value(0);
        const QByteArrayList affixes = keyPattern.expandTemplate({{setKey, "\n"}}).value_or(QByteArray()).split('\n');
        if (keyPattern.getCaptureNames().size() > 1 || keyPattern.getCaptureNames().contains(QByteArray()))
            fields.reportError(
                "in", Tr::tr("The value must be a key, with at most one <name> placeholder for the members of a set."));
        jobQueues.keyTemplates += JobQueueKeys::KeyTemplate{affixes.first(), setKey, affixes.value(1)};
    }
    return jobQueues;
}

FormatVariant::WakeConfig readWake(FormatObjectReader& fields)
{
    FormatVariant::WakeConfig wake{.isList = fields.hasField("list")};
    wake.targets = fields.readPatterns(wake.isList ? "list" : "channel");
    fields.readField("key", wake.key);
    if (!wake.isList) {
        fields.readField("message", wake.message);
        fields.readField("counts_waiters", wake.countsWaiters);
    }
    return wake;
}

FormatVariant readVariant(FormatObjectReader& fields, FormatVariant variant)
{
    fields.readEnum("release", variant.storage, getReleaseNames());
    fields.readEnum("certainty", variant.certainty, {"sure", "probable", "named", "chosen"});
    fields.readEnum("lease", variant.leasePolicy, {"optional", "always", "never"});
    fields.readField("key", variant.keys);
    fields.readField("except", variant.excludedKeys);
    fields.readField("value", variant.values);
    fields.readField("field", variant.fields);
    fields.readField("owner_field", variant.ownerField);
    fields.readField("count_field", variant.countField);
    fields.readField("since_field", variant.sinceField);
    fields.readField("waiters_field", variant.waitersField);
    fields.readField("held_field", variant.heldField);
    fields.readEnum("owner_is", variant.ownerKind,
                    {"token", "", "worker", "bytes", "", "job", "pid", "name", "nobody"});
    fields.readField("among_data", variant.isEmbeddedInData);
    fields.readField("crowded", variant.hasAmbiguousName);
    fields.readField("rate_limit", variant.isRateLimit);
    fields.readField("taken_by_set", variant.isAcquiredBySet);
    fields.readObjectList("companions", variant.companions, readCompanion);
    fields.readObjectList("litter", variant.cleanupKeys, readCleanupKey);
    fields.readNullableObject("jobs", variant.jobQueues, readJobQueues);
    fields.readNullableObject("wake", variant.wake, readWake);
    fields.readField("libraries", variant.libraries);
    fields.readField("clue", variant.recognitionReason);
    fields.readField("aftermath", variant.releaseEffect);
    variant.isEmbeddedInData |= variant.storage == Storage::ClearField;
    return variant;
}

void checkStorage(FormatObjectReader& fields, const FormatVariant& variant)
{
    const QString release = getReleaseNames().at(qsizetype(variant.storage));
    const auto checkField = [&](const char* name, bool isPresent, bool isAllowed, bool isRequired) {
        if (isPresent && !isAllowed)
            fields.reportError(name, Tr::tr("The field is not allowed when \"release\" is \"%1\".").arg(release));
        else if (!isPresent && isRequired)
            fields.reportError(name, Tr::tr("The field is required when \"release\" is \"%1\".").arg(release));
    };
    const bool isRecord = variant.isRecord();
    const bool isClearField = variant.storage == Storage::ClearField;
    const bool hasFields = variant.isHash() && !isRecord;
    checkField("owner_field", !variant.ownerField.isEmpty(), isRecord, isRecord);
    checkField("held_field", !variant.heldField.isEmpty(), isClearField, isClearField);
    checkField("count_field", !variant.countField.isEmpty(), isRecord, false);
    checkField("since_field", !variant.sinceField.isEmpty(), isRecord, false);
    checkField("waiters_field", !variant.waitersField.isEmpty(), isRecord, false);
    checkField("field", !variant.fields.isEmpty(), hasFields, hasFields);
    checkField("among_data", variant.isEmbeddedInData, isClearField || variant.storage == Storage::Field, false);
    checkField("wake", variant.wake.has_value(), !isClearField, false);
    checkField("litter", !variant.cleanupKeys.isEmpty(), !isClearField, false);
    if (variant.wake && !variant.cleanupKeys.isEmpty())
        fields.reportError("litter", Tr::tr("A format cannot have both \"wake\" and \"litter\"."));
    if (variant.isEmbeddedInData && variant.fields.size() > 1)
        fields.reportError("field", Tr::tr("With \"among_data\", the value must be a single pattern."));

    const auto isSelective = [](const Patterns& patterns) {
        return !patterns.isEmpty() && std::ranges::none_of(patterns, &Pattern::matchesAnything);
    };
    const bool hasSelectiveContent = isSelective(variant.values) || isSelective(variant.fields);
    if (!isSelective(variant.keys)
        && (variant.isEmbeddedInData || (variant.certainty < FormatVariant::Certainty::ByName && !hasSelectiveContent)))
        fields.reportError("key", Tr::tr("The pattern would match every key as a lock. Add a prefix or a suffix."));
}

/// Checks that each capture that a template uses is defined, and that each plain `<word>` capture is used. An unused
/// one is probably a misspelt matcher name.
void checkCaptures(FormatObjectReader& fields, const FormatVariant& variant)
{
    QByteArrayList usedNames{"secret", "since", "deadline"};
    const auto checkTemplate = [&](const char* name, const std::optional<Pattern>& text, const Patterns& sources) {
        for (const QByteArray& captureName : text ? text->getCaptureNames() : QByteArrayList()) {
            const auto definesCapture = [&](const Pattern& parseContext) {
                return parseContext.getCaptureNames().contains(captureName);
            };
            usedNames += captureName;
            if (captureName.isEmpty())
                fields.reportError(name, Tr::tr("Only named parts can be substituted in this field."));
            else if (captureName != "key" && captureName != "owner"
                     && (sources.isEmpty() || !std::ranges::all_of(sources, definesCapture)))
                fields.reportError(name, Tr::tr("The key has no part <%1>.").arg(QString::fromUtf8(captureName)));
        }
    };
    for (const FormatVariant::Companion& companion : variant.companions)
        checkTemplate("companions", companion.key, variant.keys);
    for (const FormatVariant::CleanupKey& cleanupKey : variant.cleanupKeys) {
        checkTemplate("litter", cleanupKey.key, variant.keys);
        checkTemplate("litter", cleanupKey.member, variant.keys);
    }
    if (const std::optional<FormatVariant::WakeConfig>& wake = variant.wake) {
        const Patterns sources = wake->key ? Patterns{*wake->key} : variant.keys;
        for (const Pattern& target : wake->targets)
            checkTemplate("wake", target, sources);
        checkTemplate("wake", wake->message, sources);
    }

    for (const auto& [name, patterns] :
         {std::pair{"key", variant.keys}, {"value", variant.values}, {"field", variant.fields}}) {
        for (const Pattern& pattern : patterns) {
            for (const QByteArray& captureName : pattern.getCaptureNames()) {
                if (!captureName.isEmpty() && !pattern.hasExplicitMatcher(captureName)
                    && !usedNames.contains(captureName))
                    fields.reportError(
                        name, Tr::tr("<%1> is not a known shape, and is never referenced. To match any text, write *.")
                                  .arg(QString::fromUtf8(captureName)));
            }
        }
    }
}

FormatVariant validateVariant(FormatObjectReader& fields, const FormatVariant& variant)
{
    checkStorage(fields, variant);
    checkCaptures(fields, variant);
    return variant;
}

FormatDefinition readDefinition(JsonParseContext& parseContext, const QJsonObject& root)
{
    static const QRegularExpression idSyntax(R"(\A[a-z0-9][a-z0-9-]{0,39}\z)");
    FormatObjectReader fields(parseContext, root, {});
    if (root["version"].toInt() > formatFileVersion)
        fields.reportError("version", Tr::tr("The file requires a newer Lockscope."));
    fields.readInteger("version", 1, formatFileVersion);

    const QString id = fields.readString("id").toLower();
    if (!id.contains(idSyntax))
        fields.reportError(
            "id", Tr::tr("The value must be at most 40 letters, digits and hyphens, such as \"billing-job\"."));
    FormatDefinition definition{id.toLatin1(), LocalizedText::fromString(id)};
    fields.readField("title", definition.title);
    fields.readEnum("owners", definition.ownerUniqueness, {"unique", "reused", "by-token"});
    fields.readEnum("unlock", definition.unlockMethod, {"may-delete", "compares", "by-another"});
    fields.readField("own_keys", definition.reservedKeys);

    const FormatVariant baseVariant = readVariant(fields, {});
    fields.readObjectList("variants", definition.variants, [&](FormatObjectReader& variantFields) {
        return validateVariant(variantFields, readVariant(variantFields, baseVariant));
    });
    fields.checkUnknownFields(); // Report unknown fields first: a misspelt name is the likely cause of a missing field.
    if (definition.variants.isEmpty())
        definition.variants += validateVariant(fields, baseVariant);
    return definition;
}

/// Escapes control characters in the printed texts of `definition`.
FormatDefinition escapeDefinitionTexts(FormatDefinition definition)
{
    const auto escapeText = [](LocalizedText& text) {
        for (QString& translation : text.translations)
            translation = escapeUnprintable(translation.simplified());
    };
    escapeText(definition.title);
    for (FormatVariant& variant : definition.variants) {
        escapeText(variant.recognitionReason);
        escapeText(variant.releaseEffect);
        for (QString& library : variant.libraries)
            library = escapeUnprintable(library);
    }
    return definition;
}

} // namespace

Result<FormatDefinition> parseFormatDefinition(const QByteArray& json)
{
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(json, &error);
    if (error.error != QJsonParseError::NoError)
        return fail(Tr::tr("Line %1: %2.").arg(json.left(error.offset).count('\n') + 1).arg(error.errorString()));
    if (!document.isObject())
        return fail(Tr::tr("The value must be a JSON object."));
    JsonParseContext parseContext;
    FormatDefinition definition = readDefinition(parseContext, document.object());
    if (!parseContext.errorMessage.isEmpty())
        return fail(parseContext.errorMessage);
    definition.sourceJson = document.toJson(QJsonDocument::Compact);
    return escapeDefinitionTexts(definition);
}

QStringList getReleaseNames()
{
    return {"string", "count", "record", "clear-field", "hash", "field"};
}

} // namespace lockscope
