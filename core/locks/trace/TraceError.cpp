#include "core/locks/trace/TraceError.h"

#include "core/base/Time.h"
#include "core/base/Tr.h"

#include <array>
#include <utility>

namespace lockscope::trace {

const char* TraceError::getId() const
{
    constexpr std::array ids{"busy",        "low-memory", "unguarded",       "forbidden", "denied",        "renamed",
                             "unreachable", "lost",       "unreadable",      "backlog",   "overloaded",    "unwatched",
                             "suspended",   "behind",     "masters-changed", "partial",   "replica",       "evicted",
                             "empty",       "damaged",    "no-script-calls", "replica",   "untraced-locks"};
    return ids.at(size_t(cause));
}

QString TraceError::formatMessage() const
{
    const QString megabytes = QString::number(double(value) / 1e6, 'f', 1);
    switch (cause) {
    case Cause::Busy:
        return Tr::tr("Not started: %1 uses %2% of a core, and a trace can more than triple that. The limit is 25%.")
            .arg(node, QString::number(value));
    case Cause::LowMemory:
        return Tr::tr("Not started: %1 has %2 MB left under its maxmemory. What it buffers for a trace could get locks "
                      "evicted, or writes refused.")
            .arg(node, megabytes);
    case Cause::InfoDenied:
        return Tr::tr("Not started: %1 denies INFO, so its load cannot be watched. A trace needs the permissions "
                      "+monitor, +info and +client|list.")
            .arg(node);
    case Cause::Forbidden:
        return Tr::tr("Not started: this connection's settings forbid a trace.");
    case Cause::MonitorDenied:
        return Tr::
            tr("%1 denies MONITOR. The user needs the permission +monitor, and +client|list for the clients' names.")
                .arg(node);
    case Cause::MonitorUnavailable:
        return Tr::tr("%1 has no MONITOR: it is renamed or disabled, or a proxy does not forward it. A trace needs "
                      "that command, and the permission +monitor.")
            .arg(node);
    case Cause::Unreachable:
        return Tr::tr("%1 was not traced: %2").arg(node, detail);
    case Cause::ConnectionLost:
        return Tr::tr("Stopped early: the connection to %1 was lost (%2).").arg(node, detail);
    case Cause::Unreadable:
        return detail;
    case Cause::Backlog:
        return Tr::tr("Stopped early, to protect %1: it was buffering %2 MB for the trace.").arg(node, megabytes);
    case Cause::Overloaded:
        return Tr::tr("Stopped early, to protect %1: it was using %2% of a core.").arg(node, QString::number(value));
    case Cause::LoadPollFailed:
        return Tr::tr("Stopped early, to protect %1: the request for its load timed out.").arg(node);
    case Cause::Suspended:
        return Tr::tr("Stopped early: Lockscope was suspended for %1, and could not monitor server load meanwhile. "
                      "Check the servers for evicted keys.")
            .arg(formatDuration(Millis(value)));
    case Cause::Lagging:
        return Tr::tr("The last %1 of %2 had not arrived when the trace ended.")
            .arg(formatDuration(Millis(value)), node);
    case Cause::MastersChanged:
        return Tr::tr("Stopped early: the masters have changed.");
    case Cause::PartialCluster:
        return Tr::tr("%1 is only part of the deployment: the locks on the other masters were not traced.").arg(node);
    case Cause::Replica:
        return Tr::tr("%1 was not traced: it is a replica, whose MONITOR shows no refused attempts and no clients of "
                      "the master. Trace its master.")
            .arg(node);
    case Cause::Evicted:
        return Tr::tr("Keys that %1 evicted during the trace: %2. MONITOR does not show which, so a held lock may be "
                      "among them.")
            .arg(node, QString::number(value));
    case Cause::EmptyCapture:
        return Tr::tr("The capture is empty: it contains no command.");
    case Cause::CorruptLines:
        return Tr::tr("MONITOR lines that are wrapped, truncated or malformed: %1. Their commands are missing from the "
                      "result.")
            .arg(value);
    case Cause::MissingScriptCalls:
        return Tr::tr("The capture has scripts (%1) but no line marked \"lua]\". Without those lines, the effect of a "
                      "script is not known.")
            .arg(value);
    case Cause::ReplicaCapture:
        return Tr::tr("The capture seems to be of a replica: its only writes are those that %1 replicated. Capture the "
                      "master, which has the refused attempts and the clients.")
            .arg(node);
    case Cause::UntracedLocks:
        return Tr::tr("These locks were not traced, because they are stored in sets or sorted sets: %1.").arg(detail);
    }
    std::unreachable();
}

SearchVerdict::Gap TraceError::getGap() const
{
    switch (cause) {
    case Cause::Busy:
    case Cause::LowMemory:
    case Cause::InfoDenied:
    case Cause::Forbidden:
        return SearchVerdict::TraceNotStarted;
    case Cause::Unreachable:
        return SearchVerdict::NodeDown;
    case Cause::MonitorDenied:
    case Cause::MonitorUnavailable:
    case Cause::PartialCluster:
    case Cause::Replica:
        return SearchVerdict::ServersNotSearched;
    case Cause::ConnectionLost:
    case Cause::Unreadable:
    case Cause::Backlog:
    case Cause::Overloaded:
    case Cause::LoadPollFailed:
    case Cause::Suspended:
    case Cause::MastersChanged:
        return SearchVerdict::TraceUnfinished;
    case Cause::Evicted:
        return SearchVerdict::KeysEvicted;
    case Cause::Lagging:
    case Cause::EmptyCapture:
    case Cause::CorruptLines:
    case Cause::MissingScriptCalls:
    case Cause::ReplicaCapture:
        return SearchVerdict::CommandsMissing;
    case Cause::UntracedLocks:
        return SearchVerdict::LocksUnreadable;
    }
    std::unreachable();
}

QString formatOverheadWarning()
{
    return Tr::tr("A trace runs MONITOR on every master. While it runs, the same traffic takes about 1.5 times the "
                  "server's CPU, and up to 3.7 times where clients pipeline. Commands that are not about locks are "
                  "discarded.")
           + "\n\n"
           + Tr::tr("It does not start above 25% of a core. It stops at 80%, or once the server buffers 8 MB for it.")
           + u' '
           + Tr::tr("A suspended computer cannot stop its trace, and the server then buffers without limit: do not "
                    "suspend this one.");
}

} // namespace lockscope::trace
