#include "core/locks/formats/FormatRelease.h"

namespace lockscope {

std::optional<RemedyScript> FormatRelease::buildDefaultScript(const QByteArray& key, const Remedy& remedy,
                                                              const QString& releaseScript,
                                                              const std::optional<ScriptFragment>& wake)
{
    const ScriptFragment wakeFragment = wake.value_or(RemedyScript().wake);
    switch (remedy.kind) {
    case Remedy::Kind::Release:
        return RemedyScript{{releaseScript, {key}}, wakeFragment};
    case Remedy::Kind::SetExpiry:
        // Waiters that read no TTL block indefinitely, so wake them to read the new one.
        return RemedyScript{{"set-expiry", {key}, {QByteArray::number(qint64(remedy.expiry.count()))}}, wakeFragment};
    case Remedy::Kind::Wake:
        return wake ? std::optional(RemedyScript{{"if-free", {key}}, wakeFragment}) : std::nullopt;
    case Remedy::Kind::DropHold:
    case Remedy::Kind::RemoveWaiter:
        break;
    }
    return std::nullopt;
}

} // namespace lockscope
