#include "core/script/testcase/Expectation.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/script/run/ReplyFormatting.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace lockscope {
namespace {

QString describeExpected(const QJsonValue& expected)
{
    const auto describeList = [](const QJsonValue& list) -> QString {
        QStringList items;
        for (const QJsonValue item : list.toArray())
            items.append(describeExpected(item));
        return u'[' + items.join(", ") + u']';
    };
    if (expected.isNull())
        return "nil";
    if (expected.isDouble())
        return QString::number(expected.toInteger());
    if (expected.isArray())
        return describeList(expected);
    if (expected == createStreamIdExpectation())
        return Tr::tr("any stream id");
    if (expected["error"].isString())
        return Tr::tr("an error with %1").arg(toQuotedText(expected["error"].toString().toUtf8()));
    if (expected["between"].isArray())
        return Tr::tr("from %1 to %2")
            .arg(describeExpected(expected["between"][0]), describeExpected(expected["between"][1]));
    if (expected["unordered"].isArray())
        return Tr::tr("%1 in any order").arg(describeList(expected["unordered"]));
    if (expected["includes"].isObject())
        return toDisplayText(QJsonDocument(expected["includes"].toObject()).toJson(QJsonDocument::Compact), 200);
    return toQuotedText(bytesFromJson(expected), 120);
}

/// Describes each field of `reply`, an array of alternating names and values, that differs from `expectedFields`.
QStringList findFieldMismatches(const Reply& reply, const QJsonObject& expectedFields)
{
    QMap<QString, Reply> actualFields;
    for (qsizetype i = 0; i < reply.elements.size(); i += 2)
        actualFields[QString::fromUtf8(reply[i].bytes)] = reply[i + 1];
    QStringList names = actualFields.keys() + expectedFields.keys();
    names.removeDuplicates();
    QStringList mismatches;
    for (const QString& name : std::as_const(names)) {
        if (actualFields.contains(name) && expectedFields.contains(name)
            && matchesExpectation(actualFields[name], expectedFields[name]))
            continue;
        mismatches.append(
            Tr::tr("The field %1 is %2, expected %3.")
                .arg(toQuotedText(name.toUtf8(), 60),
                     actualFields.contains(name) ? formatBrief(actualFields[name]) : Tr::tr("absent"),
                     expectedFields.contains(name) ? describeExpected(expectedFields[name]) : Tr::tr("absent")));
    }
    return mismatches;
}

/// Whether `reply`, an array of alternating names and values, contains all of `fields`. Additional fields are allowed.
bool includesFields(const Reply& reply, const QJsonObject& fields)
{
    QStringList missingNames = fields.keys();
    for (qsizetype index = 0; index < reply.elements.size(); index += 2) {
        const QString name = QString::fromUtf8(reply[index].bytes);
        if (fields.contains(name) && matchesExpectation(reply[index + 1], fields[name]))
            missingNames.removeOne(name);
    }
    return missingNames.isEmpty();
}

bool matchesInAnyOrder(Replies elements, const QJsonArray& expected)
{
    QList<QJsonValue> sortedExpectations(expected.begin(), expected.end());
    std::ranges::stable_sort(sortedExpectations, {}, &QJsonValue::isObject);
    for (const QJsonValue& expectation : std::as_const(sortedExpectations)) {
        const auto it = std::ranges::find_if(
            elements, [&](const Reply& element) { return matchesExpectation(element, expectation); });
        if (it == elements.end())
            return false;
        elements.erase(it);
    }
    return elements.isEmpty();
}

} // namespace

bool matchesExpectation(const Reply& reply, const QJsonValue& expected)
{
    const bool isList = reply.type == Reply::Type::Array;
    if (expected.isUndefined() || expected.isNull())
        return expected.isNull() ? reply.isNil() : !reply.isError();
    if (expected.isDouble())
        return reply.type == Reply::Type::Integer && reply.integer == expected.toInteger();
    if (expected.isArray()) {
        const QJsonArray expectedElements = expected.toArray();
        return isList
               && std::equal(reply.elements.begin(), reply.elements.end(), expectedElements.begin(),
                             expectedElements.end(), matchesExpectation);
    }
    if (expected == createStreamIdExpectation()) {
        static const QRegularExpression streamIdPattern(R"(\A\d+-\d+\z)");
        return reply.type == Reply::Type::Bulk && QString::fromLatin1(reply.bytes).contains(streamIdPattern);
    }
    if (expected["error"].isString())
        return reply.isError() && reply.bytes.contains(expected["error"].toString().toUtf8());
    if (expected["unordered"].isArray())
        return isList && matchesInAnyOrder(reply.elements, expected["unordered"].toArray());
    if (expected["fields"].isObject())
        return isList && findFieldMismatches(reply, expected["fields"].toObject()).isEmpty();
    if (expected["includes"].isObject())
        return isList && includesFields(reply, expected["includes"].toObject());
    if (const QJsonValue range = expected["between"]; range.isArray()) {
        bool isNumber = reply.type == Reply::Type::Integer;
        const double number = isNumber ? double(reply.integer) : reply.bytes.toDouble(&isNumber);
        return isNumber && range[0].toDouble() <= number && number <= range[1].toDouble();
    }
    return (reply.type == Reply::Type::Bulk || reply.type == Reply::Type::Status)
           && reply.bytes == bytesFromJson(expected);
}

bool isExpectation(const QJsonValue& expected)
{
    const auto areAllExpectations = [](const auto& values) {
        return std::all_of(values.begin(), values.end(), isExpectation);
    };
    if (expected.isArray())
        return areAllExpectations(expected.toArray());
    if (!expected.isObject())
        return !expected.isBool() && (!expected.isDouble() || expected.toInteger(0) == expected.toInteger(1));
    const QJsonValue range = expected["between"];
    return expected.toObject().size() == 1
           && (expected["error"].isString() || expected["base64"].isString() || expected == createStreamIdExpectation()
               || (range.toArray().size() == 2 && range[0].isDouble() && range[1].isDouble())
               || (expected["unordered"].isArray() && areAllExpectations(expected["unordered"].toArray()))
               || (expected["includes"].isObject() && areAllExpectations(expected["includes"].toObject()))
               || (expected["fields"].isObject() && areAllExpectations(expected["fields"].toObject())));
}

QJsonValue createExpectation(const Reply& reply)
{
    static const QRegularExpression locationPattern(R"(^.*user_(?:script|function):\d+: | script: (?:\S+, )?on @.*$)");
    if (reply.isError())
        return QJsonObject{
            {"error",
             QString::fromUtf8(reply.bytes).remove(locationPattern).section(QChar::ReplacementCharacter, 0, 0)}};
    if (reply.type == Reply::Type::Integer)
        return reply.integer;
    if (reply.type != Reply::Type::Array)
        return reply.isNil() ? QJsonValue() : bytesToStoredJson(reply.bytes);
    QJsonArray elementExpectations;
    for (const Reply& element : reply.elements)
        elementExpectations.append(createExpectation(element));
    return elementExpectations;
}

QJsonValue createStreamIdExpectation()
{
    static const QJsonObject expectation{{"any", "stream-id"}};
    return expectation;
}

QString formatPromptCommand(const Command& command)
{
    QStringList arguments;
    for (const QByteArray& argument : command)
        arguments.append(formatCliArgument(argument));
    return arguments.join(u' ');
}

QString describeMismatch(const QString& subject, const Reply& reply, const QJsonValue& expected)
{
    if (matchesExpectation(reply, expected))
        return {};
    if (expected.isUndefined())
        return Tr::tr("%1 failed: %2").arg(subject, formatBrief(reply));
    if (expected["fields"].isObject() && reply.type == Reply::Type::Array)
        return subject + ": " + findFieldMismatches(reply, expected["fields"].toObject()).mid(0, 10).join(u' ');
    const QJsonArray expectedElements = expected.toArray();
    for (qsizetype i = 0;
         expectedElements.size() > 4 && expectedElements.size() == reply.elements.size() && i < expectedElements.size();
         ++i) {
        if (!matchesExpectation(reply[i], expectedElements[i]))
            return describeMismatch(Tr::tr("%1, at element %2,").arg(subject, QString::number(i + 1)), reply[i],
                                    expectedElements[i]);
    }
    return Tr::tr("%1 returned %2, expected %3.")
        .arg(subject, formatBrief(reply),
             expected["fields"].isObject() ? Tr::tr("a list of fields") : describeExpected(expected).left(300));
}

QString describeMismatch(const QList<StateAssertion>& assertions, const Replies& replies)
{
    for (qsizetype i = 0; i < assertions.size(); ++i) {
        if (!matchesExpectation(replies.value(i), assertions[i].expected))
            return describeMismatch(formatPromptCommand(assertions[i].command), replies.value(i),
                                    assertions[i].expected);
    }
    return {};
}

QList<Command> getAssertionCommands(const QList<StateAssertion>& assertions)
{
    QList<Command> commands;
    for (const StateAssertion& assertion : assertions)
        commands.append(assertion.command);
    return commands;
}

} // namespace lockscope
