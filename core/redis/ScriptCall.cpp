#include "core/redis/ScriptCall.h"

#include <QCryptographicHash>

namespace lockscope {

Command ScriptCall::buildCommand() const
{
    const Command commandPrefix = function.isEmpty() ? Command{"EVAL", script} : Command{"FCALL", function};
    return commandPrefix + Command{QByteArray::number(keys.size())} + keys + argv;
}

QByteArray ScriptCall::computeSha() const
{
    return QCryptographicHash::hash(script, QCryptographicHash::Sha1).toHex();
}

} // namespace lockscope
