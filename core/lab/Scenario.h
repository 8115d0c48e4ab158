#pragma once

#include "core/base/Result.h"

#include <QStringList>

/// The lock lab. docs/lab.md describes its model.
namespace lockscope::lab {

inline constexpr auto lockKey = "lock";
constexpr int maxClients = 3;
constexpr int noClient = -1;

/// Returns "A", "B" or "C" for `client` 0, 1 or 2. The name is also the client's `me` argument.
inline QString getClientName(int client)
{
    return QChar(u'A' + client);
}

enum class Fault { Crash, SlowClient, LongJob, Failover };
inline const QStringList faultIds{"crash", "slow", "long", "failover"};

enum class ViolationKind {
    BothHold,
    Overlap,
    RemovedForeignLock,
    RenewedForeignLock,
    SelfDeadlock,
    RenewalRefused,
    NotRenewed,
    NotReleased,
    Stuck,
    NeverAcquired
};
inline const QStringList violationKindIds{"both-hold",           "overlap",      "removed-others-lock",
                                          "renewed-others-lock", "self-blocked", "renewal-refused",
                                          "not-renewed",         "not-released", "stuck",
                                          "never-acquired"};

inline QString getId(Fault fault)
{
    return faultIds.at(qsizetype(fault));
}

inline QString getId(ViolationKind violationKind)
{
    return violationKindIds.at(qsizetype(violationKind));
}

template <class Enum>
QStringList getIds(const QList<Enum>& values)
{
    QStringList ids;
    for (const Enum value : values)
        ids.append(getId(value));
    return ids;
}

/// Parses user-typed `ids` into values in enum order. "none" selects no value, and "all" selects every value.
Result<QList<Fault>> parseFaults(const QStringList& ids);
Result<QList<ViolationKind>> parseViolationKinds(const QStringList& ids);

/// The clients and faults under which a lock is checked.
struct Scenario {
    int clientCount = 2;
    QList<Fault> faults;
    bool allowsReentry = false;             ///< Whether a holder may acquire the lock a second time.
    QList<ViolationKind> ignoredViolations; ///< The kinds of violation that the search does not report.
    /// Whether a violation that needs a failover is reported only as a limitation. No lock on one master avoids all
    /// such violations.
    bool hasFailoverLimitations = false;

    bool hasFault(Fault fault) const { return faults.contains(fault); }
    bool operator==(const Scenario&) const = default;
};

/// Returns the scenario used if the user has selected no faults: all faults, with `hasFailoverLimitations` set.
Scenario createDefaultScenario();

/// Returns `scenario` without the faults whose violations count only as limitations. Only this scenario determines
/// whether a lock passes.
Scenario getRequiredScenario(Scenario scenario);

/// One decision of the scheduler.
struct ScheduleAction {
    enum class Kind {
        Step,    ///< The client performs its next round trip, or restarts if it had finished.
        Reenter, ///< The client calls acquire on the lock that it holds.
        Renew,   ///< The client calls renew.
        TimeOut, ///< The client's WAIT times out without an acknowledgement from a replica.
        Crash,
        Expire, ///< The lease of `key` expires. If `key` is empty, the first key that can expire is used.
        Replicate,
        FailOver,
    };

    Kind kind = Kind::Step;
    int client = noClient;
    QByteArray key;

    bool operator==(const ScheduleAction&) const = default;
};

using Schedule = QList<ScheduleAction>;
inline const QStringList actionIds{"step", "again", "renew", "time-out", "crash", "expire", "replicate", "fail-over"};

/// A lock's code, with the scenario and the schedule to run.
struct Experiment {
    QByteArray code;
    Scenario scenario;
    Schedule schedule;

    bool operator==(const Experiment&) const = default;
};

/// An error that prevents the lab from running a lock further.
struct LabError {
    enum class Kind { Invalid, Error, NonTerminating, NotDeterministic, NoServer, Stopped };

    Kind kind = Kind::Invalid;
    QString message;
    int line = 0; ///< 0 if the line is unknown.
};

} // namespace lockscope::lab
