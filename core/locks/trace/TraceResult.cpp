#include "core/locks/trace/TraceResult.h"

#include "core/base/Tr.h"

namespace lockscope::trace {
namespace {

/// Encodes arbitrary `bytes` as a Lua 5.1 string literal.
QByteArray toLuaLiteral(const QByteArray& bytes)
{
    QByteArray literal = "'";
    for (const char byte : bytes) {
        const bool isPlain = byte >= ' ' && byte <= '~' && byte != '\'' && byte != '\\';
        literal += isPlain ? QByteArray(1, byte) : '\\' + QByteArray::number(uchar(byte)).rightJustified(3, '0');
    }
    return literal + '\'';
}

QByteArray toLuaExpression(const QByteArray& argument, const ScriptCall& call)
{
    for (const auto& [table, values] : {std::pair{"KEYS[", call.keys}, {"ARGV[", call.argv}}) {
        if (const qsizetype index = values.indexOf(argument); index >= 0)
            return table + QByteArray::number(index + 1) + ']';
    }
    return toLuaLiteral(argument);
}

} // namespace

ScriptCall ScriptUsage::toScriptCall() const
{
    const QList<Command> commands = sampleCommand->parseCommands();
    const Command arguments = commands.value(0).mid(3);
    const qsizetype keyCount = std::max(commands.value(0).value(2).toInt(), 0);
    ScriptCall call{source, arguments.mid(0, keyCount), arguments.mid(keyCount)};
    if (!source.isEmpty())
        return call;

    call.script = "-- " + Tr::tr("This is not the script: its source was not sent during the trace.").toUtf8() + "\n-- "
                  + Tr::tr("These are the calls of one execution, without their conditions.").toUtf8() + '\n';
    for (const Command& command : commands.mid(1)) {
        QByteArrayList expressions{toLuaLiteral(command.first())};
        for (const QByteArray& argument : command.mid(1))
            expressions += toLuaExpression(argument, call);
        call.script += "redis.call(" + expressions.join(", ") + ")\n";
    }
    return call;
}

} // namespace lockscope::trace
