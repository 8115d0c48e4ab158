#include "core/script/testcase/TestCaseReader.h"

#include "core/base/Tr.h"
#include "core/script/callparser/CommandTokenizer.h"

#include <QJsonArray>

namespace lockscope {

ScriptTestCase TestCaseReader::readTestCase()
{
    return {.setupCommands = readCommands("setup"),
            .arguments = readCommand("arguments", Requirement::Optional),
            .expectedReply = validateExpectation("reply", readValue("reply")),
            .assertions = readAssertions("state")};
}

Command TestCaseReader::readCommand(const QString& name, Requirement presence)
{
    const QString line = readString(name, presence);
    return line.isEmpty() ? Command() : parseCommand(name, line);
}

QList<Command> TestCaseReader::readCommands(const QString& name)
{
    QList<Command> commands;
    for (const QString& line : readStringList(name))
        commands.append(parseCommand(name, line));
    return commands;
}

QList<StateAssertion> TestCaseReader::readAssertions(const QString& name)
{
    QList<StateAssertion> assertions;
    for (const QJsonValue& entry : readArray(name, Requirement::Optional)) {
        if (entry.toArray().size() != 2)
            reportError(name, Tr::tr("Each entry must be a command and its reply, such as [\"GET name\", \"Rose\"]."));
        assertions.append({parseCommand(name, entry[0].toString()), validateExpectation(name, entry[1])});
    }
    return assertions;
}

Command TestCaseReader::parseCommand(const QString& name, const QString& line)
{
    const QByteArray bytes = line.toUtf8();
    QByteArrayView remainingText = bytes;
    Result<Command> arguments = tokenizePromptCommand(remainingText);
    if (!arguments || arguments->isEmpty() || !remainingText.isEmpty()) {
        reportError(name, arguments ? Tr::tr("The value must be exactly one command.") : arguments.error().message);
        return {};
    }
    for (QByteArray& argument : *arguments)
        argument = expandArgument(name, argument);
    return *arguments;
}

QByteArray TestCaseReader::expandArgument(const QString&, const QByteArray& argument)
{
    return argument;
}

QJsonValue TestCaseReader::validateExpectation(const QString& name, const QJsonValue& value)
{
    if (!isExpectation(value)) {
        reportError(name,
                    Tr::tr("A reply is null, an integer, a string, a list of replies, or an object with one of: %1.")
                        .arg("error, base64, between, unordered, fields, includes, any"));
    }
    return value;
}

} // namespace lockscope
