#pragma once

#include "core/locks/trace/capture/LockKeyFilter.h"
#include "core/redis/MonitorLine.h"

#include <QHash>

namespace lockscope::trace {

/// Detects the locks and semaphores that are stored in sets or sorted sets. A trace does not track their holders, so
/// it must report them.
class UntracedLockDetector {
public:
    /// `keyFilter` must outlive the detector.
    UntracedLockDetector(const LockKeyFilter& keyFilter, int keyspace);

    /// Whether `line` is ZADD, ZREM, SADD or SREM. Called for every line.
    static bool isSetWrite(const MonitorLine& line)
    {
        const MonitorArgument name = line[0];
        return name.escaped.size() == 4
               && (name.equalsKeyword("zadd") || name.equalsKeyword("zrem") || name.equalsKeyword("sadd")
                   || name.equalsKeyword("srem"));
    }

    /// `line` must satisfy isSetWrite(). For a script's call, `scriptLines` begins with the line of the script itself.
    void recordSetWrite(const MonitorLine& line, QByteArrayView scriptLines);
    /// Returns the names of the detected locks, without the sets that are companions of a traced lock.
    QByteArrayList getLockNames() const;

private:
    struct Candidate {
        QByteArray lockName;
        /// If one of these keys is a traced lock, the set is its companion, such as a queue of waiters or an index.
        QByteArrayList relatedKeys;
    };

    bool isCompanionOfTracedLock(const Candidate& candidate, int database) const;

    const LockKeyFilter& m_keyFilter;
    int m_keyspace;
    QHash<DatabaseKey, Candidate> m_candidates; ///< By the key of the set.
};

} // namespace lockscope::trace
