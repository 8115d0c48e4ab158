#pragma once

#include "core/base/JsonObjectReader.h"
#include "core/script/testcase/ScriptTestCase.h"

namespace lockscope {

/// Reads a JSON object whose fields contain commands in redis-cli prompt syntax.
class TestCaseReader : public JsonObjectReader {
public:
    using JsonObjectReader::JsonObjectReader;
    virtual ~TestCaseReader() = default;

    Command readCommand(const QString& name, Requirement presence = Requirement::Required);
    QList<Command> readCommands(const QString& name);
    QList<StateAssertion> readAssertions(const QString& name);
    /// Reads the fields `setup`, `arguments`, `reply` and `state`.
    ScriptTestCase readTestCase();

    using JsonObjectReader::readObjectsAs;

protected:
    /// Returns the value to send for `argument` of a command in the field `name`. The default returns `argument`
    /// unchanged.
    virtual QByteArray expandArgument(const QString& name, const QByteArray& argument);

private:
    Command parseCommand(const QString& name, const QString& line);
    QJsonValue validateExpectation(const QString& name, const QJsonValue& value);
};

} // namespace lockscope
