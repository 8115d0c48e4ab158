#pragma once

#include "tests/support/FakeLockSource.h"

#include <QRandomGenerator>

namespace lockscope::test {

/// Simulates locks that are acquired, renewed, reentered, released, overwritten and lost at random, on nodes that fail.
/// The locks are observed much more often than they change.
class RandomWorkload {
public:
    RandomWorkload(FakeLockSource& source, quint32 seed);

    void runStep();

private:
    struct KeyState {
        QByteArray owner;
        std::optional<Instant> deadline;
        int count = 1;
        qint64 waiterCount = 0;
    };
    struct SimulatedServer {
        ObservationSource observationSource;
        NodeState state{.health = NodeState::Health::Ok, .databases = QList<int>{0}};
        QHash<QByteArray, KeyState> keys;
    };

    bool isChosenOneIn(int denominator) { return m_random.bounded(denominator) == 0; }
    void mutateLock(const QByteArray& key);
    void observeKey(SimulatedServer& server, const QByteArray& key, bool isOnReplica);
    void injectEvent(SimulatedServer& server, const QByteArray& key);

    FakeLockSource& m_source;
    QRandomGenerator m_random;
    QList<SimulatedServer> m_servers;
};

} // namespace lockscope::test
