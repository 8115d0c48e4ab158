#include "core/script/project/TestCaseFile.h"

#include "core/base/Bytes.h"
#include "core/base/Files.h"
#include "core/base/KeyValuePairs.h"
#include "core/base/Tr.h"
#include "core/script/console/ConsoleRules.h"
#include "core/script/dryrun/KeyCopy.h"
#include "core/script/semantic/CommandTable.h"
#include "core/script/testcase/ConsumerGroups.h"
#include "core/script/testcase/TestCaseReader.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSet>

namespace lockscope {
namespace {

constexpr int testFileVersion = 1;

NamedTestCase readTestCase(TestCaseReader& reader)
{
    NamedTestCase namedCase{reader.readString("name"),
                            reader.readString("function", JsonObjectReader::Requirement::Optional).toUtf8(),
                            reader.readTestCase()};
    // A project may be untrusted, so its test cases may use only the commands that its scripts can.
    for (const Command& command :
         namedCase.testCase.setupCommands + getAssertionCommands(namedCase.testCase.assertions)) {
        const CommandSpec* spec = findCommandSpec(command.value(0).toUpper());
        if (!spec || spec->effect == CommandSpec::Effect::Forbidden || !getRejectionReason(command).isEmpty())
            reader.reportError(
                {}, Tr::tr("The command %1 is not allowed in a test case.").arg(toQuotedText(command.value(0), 40)));
    }
    return namedCase;
}

Result<QList<NamedTestCase>> parseTestCases(const QByteArray& json)
{
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(json, &error);
    if (document.isNull())
        return fail(Tr::tr("Line %1: %2").arg(json.left(error.offset).count('\n') + 1).arg(error.errorString()));
    JsonParseContext context;
    TestCaseReader reader(context, document.isObject() ? QJsonValue(document.object()) : QJsonValue(), {});
    if (reader.readInteger("format", 1, std::numeric_limits<int>::max()) > testFileVersion)
        reader.reportError("format", Tr::tr("This test file needs a newer Lockscope."));
    QList<NamedTestCase> cases =
        reader.readObjectsAs<TestCaseReader>(context, "cases", readTestCase, JsonObjectReader::Requirement::Optional);
    reader.checkUnknownFields();
    if (!reader.hasField("cases"))
        reader.reportError("cases", Tr::tr("The value must be an array, and not empty if the field is required."));
    if (!context.errorMessage.isEmpty())
        return fail(context.errorMessage);
    return cases;
}

QByteArray toCompactJson(const QJsonValue& value)
{
    return QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).sliced(1).chopped(1);
}

/// Uses single quotes where possible, because JSON doubles every backslash.
QString formatCommandLine(const Command& command)
{
    QStringList arguments;
    for (const QByteArray& argument : command) {
        const QString promptSyntax = formatCliArgument(argument);
        const QString plainText = toDisplayText(argument);
        arguments.append(promptSyntax == plainText || plainText.contains(u'\\') || plainText.contains(u'\'')
                             ? promptSyntax
                             : u'\'' + plainText + u'\'');
    }
    return arguments.join(u' ');
}

QJsonValue createValueExpectation(const KeyState& state)
{
    const QJsonArray items = createExpectation(state.value).toArray();
    QJsonObject fields;
    for (qsizetype i = 0; i < items.size(); i += 2)
        fields[items[i].toString()] = items[i + 1];
    const bool hasPlainNames = fields.size() * 2 == items.size() && !fields.contains(QString());
    if (state.type == "hash" && hasPlainNames)
        return QJsonObject{{"fields", fields}};
    if (state.type == "hash" || state.type == "set")
        return QJsonObject{{"unordered", items}};
    return createExpectation(state.value);
}

/// Allows a tolerance around `ttlMs`, because the TTL decreases while the test case runs.
QJsonValue createTtlExpectation(qint64 ttlMs)
{
    constexpr qint64 toleranceMs = 500;
    return QJsonObject{{"between", QJsonArray{std::max<qint64>(ttlMs - toleranceMs, 0), ttlMs + toleranceMs}}};
}

/// Uses a range or an unordered match where the script returns a value that varies between runs: a TTL, or the contents
/// of a set or a hash.
QJsonValue createReplyExpectation(const Reply& reply, const QList<TracedCall>& calls)
{
    const auto isReplyToAnyCommand = [&](const QByteArrayList& commands) {
        return std::ranges::any_of(calls, [&](const TracedCall& call) {
            return call.reply == reply && commands.contains(call.arguments.value(0).toUpper());
        });
    };
    if (reply.type != Reply::Type::Array)
        return reply.integer > 0 && isReplyToAnyCommand({"PTTL"}) ? createTtlExpectation(reply.integer)
                                                                  : createExpectation(reply);
    if (reply.elements.size() > 1
        && isReplyToAnyCommand({"SMEMBERS", "SUNION", "SINTER", "SDIFF", "HGETALL", "HKEYS", "HVALS"}))
        return QJsonObject{{"unordered", createExpectation(reply)}};
    QJsonArray elementExpectations;
    for (const Reply& element : reply.elements)
        elementExpectations.append(createReplyExpectation(element, calls));
    return elementExpectations;
}

QList<StateAssertion> createKeyAssertions(const KeyChange& change)
{
    if (!change.after)
        return {{{"EXISTS", change.key}, 0}};
    const QJsonValue ttlExpectation = change.after->ttl ? createTtlExpectation(change.after->ttl->count()) : -1;
    QList<StateAssertion> assertions{
        {buildReadValueCommand(change.key, change.after->type), createValueExpectation(*change.after)},
        {{"PTTL", change.key}, ttlExpectation}};
    for (const auto& [field, expiry] : getKeyValuePairs(change.after->fieldExpiries))
        assertions.append(
            {{"HPTTL", change.key, "FIELDS", "1", field}, QJsonArray{createTtlExpectation(expiry.ttl.count())}});
    if (change.after->type == "stream")
        assertions += createGroupAssertions(change.key, change.after->consumerGroups);
    const Replies& elements = change.after->value.elements;
    for (qsizetype i = 0; change.before && change.after->type == "hash" && i < elements.size(); i += 2) {
        const QByteArray& field = elements[i].bytes;
        if (change.before->fieldExpiries.contains(field) && !change.after->fieldExpiries.contains(field))
            assertions.append({{"HPTTL", change.key, "FIELDS", "1", field}, QJsonArray{-1}});
    }
    return assertions;
}

QSet<QString> getStreamIds(const std::optional<KeyState>& state)
{
    QSet<QString> ids;
    for (const Reply& entry : state && state->type == "stream" ? state->value.elements : Replies())
        ids.insert(QString::fromLatin1(entry[0].bytes));
    return ids;
}

/// The stream ids that XADD generated in the run of `report`. A new id whose call was not traced counts as generated.
QSet<QString> findGeneratedStreamIds(const RunReport& report)
{
    QSet<QString> newIds;
    QSet<QString> reproducibleIds;
    for (const KeyChange& change : report.keyChanges) {
        newIds += getStreamIds(change.after);
        reproducibleIds += getStreamIds(change.before);
    }
    QSet<QString> generatedIds;
    for (const TracedCall& call : report.calls) {
        if (call.arguments.value(0).toUpper() == "XADD" && call.reply && call.reply->type == Reply::Type::Bulk)
            (call.arguments.contains("*") ? generatedIds : reproducibleIds) += QString::fromLatin1(call.reply->bytes);
    }
    return generatedIds + (newIds - reproducibleIds);
}

/// `expected`, with createStreamIdExpectation() for each string in `generatedIds`, at any depth.
QJsonValue replaceGeneratedIds(const QJsonValue& expected, const QSet<QString>& generatedIds)
{
    if (expected.isArray()) {
        QJsonArray elementExpectations;
        for (const QJsonValue element : expected.toArray())
            elementExpectations.append(replaceGeneratedIds(element, generatedIds));
        return elementExpectations;
    }
    if (expected.isObject()) {
        QJsonObject object = expected.toObject();
        for (const QString& name : object.keys())
            object[name] = replaceGeneratedIds(expected[name], generatedIds);
        return object;
    }
    return generatedIds.contains(expected.toString()) ? createStreamIdExpectation() : expected;
}

} // namespace

QString getTestFilePath(const QString& scriptPath)
{
    const QFileInfo script(scriptPath);
    return QDir::cleanPath(script.dir().filePath(script.completeBaseName() + testFileSuffix));
}

Result<QList<NamedTestCase>> readTestCases(const QString& path)
{
    return readTextFile(path).and_then([&](const QByteArray& json) {
        return parseTestCases(json).transform_error(
            [&](const Error& error) { return Error{error.kind, path + ": " + error.message}; });
    });
}

Result<NamedTestCase> createTestCase(const RunReport& report)
{
    if (!report.reply)
        return fail(report.reply.error());
    ScriptTestCase testCase{.arguments = report.call.buildCommand().sliced(2),
                            .expectedReply = createReplyExpectation(*report.reply, report.calls)};
    qint64 remainingKeyCount = 0;
    for (const KeyChange& change : report.keyChanges) {
        QList<Command> setup =
            change.before ? KeyCopy{change.key, change.before}.buildRecreateCommands() : QList<Command>();
        if (change.before && change.before->type == "stream") {
            const auto groupSetup = createGroupSetup(change.key, change.before->consumerGroups, change.before->value);
            setup = groupSetup ? setup + *groupSetup : QList<Command>();
        }
        if (change.before && setup.isEmpty())
            return fail(Tr::tr("The key %1, of type %2, cannot be written as commands.")
                            .arg(toDisplayText(change.key, 60), toDisplayText(change.before->type)));
        if (change.after && change.after->value.isNil())
            return fail(Tr::tr("The value of the key %1, of type %2, cannot be read, so a test could not compare it.")
                            .arg(toDisplayText(change.key, 60), toDisplayText(change.after->type)));
        testCase.setupCommands += setup;
        testCase.assertions += createKeyAssertions(change);
        remainingKeyCount += change.after.has_value();
    }
    const QSet<QString> generatedIds = findGeneratedStreamIds(report);
    testCase.expectedReply = replaceGeneratedIds(testCase.expectedReply, generatedIds);
    for (StateAssertion& assertion : testCase.assertions)
        assertion.expected = replaceGeneratedIds(assertion.expected, generatedIds);
    testCase.assertions.append({{"DBSIZE"}, remainingKeyCount});
    return NamedTestCase{{}, report.call.function, testCase};
}

QByteArray serializeTestCase(const NamedTestCase& namedCase)
{
    const auto formatJsonArray = [](const QByteArrayList& items) -> QByteArray {
        return items.isEmpty() ? QByteArray("[]") : "[\n        " + items.join(",\n        ") + "\n      ]";
    };
    QByteArrayList setup;
    for (const Command& command : namedCase.testCase.setupCommands)
        setup.append(toCompactJson(formatCommandLine(command)));
    QByteArrayList state;
    for (const StateAssertion& assertion : namedCase.testCase.assertions)
        state.append('[' + toCompactJson(formatCommandLine(assertion.command)) + ", "
                     + toCompactJson(assertion.expected) + ']');

    QByteArrayList members{"\"name\": " + toCompactJson(namedCase.name)};
    if (!namedCase.function.isEmpty())
        members.append("\"function\": " + toCompactJson(QString::fromUtf8(namedCase.function)));
    members +=
        {"\"setup\": " + formatJsonArray(setup),
         "\"arguments\": " + toCompactJson(formatCommandLine(namedCase.testCase.arguments)),
         "\"reply\": " + toCompactJson(namedCase.testCase.expectedReply), "\"state\": " + formatJsonArray(state)};
    return "    {\n      " + members.join(",\n      ") + "\n    }";
}

Result<void> appendTestCase(const QString& path, const NamedTestCase& namedCase)
{
    constexpr qsizetype maxFileSize = 1024 * 1024;
    const Result<QByteArray> existingText =
        QFileInfo::exists(path) ? readTextFile(path) : QByteArray("{\n  \"format\": 1,\n  \"cases\": [\n  ]\n}\n");
    const Result<QList<NamedTestCase>> cases = existingText.and_then(parseTestCases);
    if (!cases)
        return fail(path + ": " + cases.error().message);
    const qsizetype arrayEndOffset =
        existingText->lastIndexOf(']'); // `cases` is the only top-level array, so the last bracket closes it.
    const QByteArray text = existingText->first(arrayEndOffset).trimmed() + (cases->isEmpty() ? "\n" : ",\n")
                            + serializeTestCase(namedCase) + "\n  " + existingText->sliced(arrayEndOffset);
    if (text.size() > maxFileSize)
        return fail(
            Tr::tr("With this case the file would be %1 bytes, over the limit of 1 MiB. Use fewer or smaller keys.")
                .arg(text.size()));
    return parseTestCases(text).and_then([&](const QList<NamedTestCase>&) { return writeFile(path, text); });
}

} // namespace lockscope
