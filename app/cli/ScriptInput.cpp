#include "app/cli/ScriptInput.h"

#include "app/cli/Console.h"
#include "app/cli/Invocation.h"
#include "core/script/store/ScriptFile.h"

#include <QFile>

namespace lockscope::cli {

ScriptInput readScriptInput()
{
    QFile input;
    input.open(stdin, QIODevice::ReadOnly);
    ScriptInput scriptInput{parseEvalCommand(input.read(maxPasteSize + 1))};
    if (scriptInput.parsedCommand.scriptFile.isEmpty())
        return scriptInput;
    if (const Result<QByteArray> script = readScriptFile(scriptInput.parsedCommand.scriptFile)) {
        scriptInput.parsedCommand.call.script = *script;
        scriptInput.parsedCommand.scriptFile.clear();
    } else {
        scriptInput.fileError = script.error().message;
    }
    return scriptInput;
}

ExitCode rejectInput(const QString& kind, const QString& message, bool isJson)
{
    if (!isJson)
        return reportError(ExitCode::Refused, message);
    printJson({{"error", QJsonObject{{"kind", kind}, {"message", message}}}});
    return ExitCode::Refused;
}

} // namespace lockscope::cli
