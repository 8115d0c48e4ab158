#pragma once

#include "core/deployment/Keyspace.h"
#include "core/deployment/Profile.h"

#include <QTimer>

namespace lockscope {

/// The live connections of a profile, with one keyspace per URL. Read-only until the user allows writes.
class Deployment : public QObject {
    Q_OBJECT

public:
    explicit Deployment(Profile profile, QObject* parent = nullptr);

    const Profile& profile() const { return m_profile; }
    /// Returns whether `profile` has the same endpoints and Redlock mode as the current profile.
    bool hasSameConnectionSettings(const Profile& profile) const
    {
        return profile.endpoints == m_profile.endpoints && profile.isRedlock == m_profile.isRedlock;
    }
    /// `profile` must satisfy hasSameConnectionSettings().
    void setProfile(const Profile& profile) { m_profile = profile; }
    /// Ordered by the profile's endpoints, followed by those from addDatabase(). Keyspaces are never reordered or
    /// removed.
    const QList<Keyspace*>& keyspaces() const { return m_keyspaces; }
    /// Returns the number of consecutive keyspaces that store one lock: the URL count for a Redlock set, otherwise 1.
    int getLockSetSize() const { return m_profile.isRedlock ? int(m_profile.endpoints.size()) : 1; }
    /// Adds `database` on the servers of the lock set that contains `keyspaceIndex`, unless it is already present.
    void addDatabase(int keyspaceIndex, int database);
    /// Returns whether the keyspaces use several databases, so that a lock's name must include its database.
    bool spansDatabases() const;
    QList<Node*> getNodes() const;
    /// Returns getNodes() with only the first node for each address.
    QList<Node*> getServers() const;
    bool isSettled() const;
    /// Runs the event loop until isSettled() is true. For the CLI only.
    void waitUntilSettled() const;
    /// Returns whether at least one node is connected and authenticated.
    bool isAnyNodeReady() const;
    /// Returns false only after every server has reported that Cluster mode is off.
    bool mayHaveCluster() const;

    /// Returns a short label for narrow columns: "A", "B", … All databases of one server have the same label.
    QString getNodeLabel(const Node* node) const;

    /// Returns warnings about the deployment as a whole, as complete sentences. A Redlock member that started less than
    /// `maxLease` ago may have lost a lock.
    QStringList getWarnings(Millis maxLease = 30s) const;

    /// Returns whether an earlier URL addresses the same keys, as two nodes of one Cluster do.
    bool isDuplicate(const Keyspace* keyspace) const { return findOriginalKeyspace(keyspace) != nullptr; }

    /// The time after which write access to a production profile expires.
    static constexpr Millis writeAccessTimeout = 5min;

    Access access() const { return m_access; }
    void setAccess(Access access);
    /// Makes a production deployment read-only again. Has no effect on other deployments.
    void expireWriteAccess();

signals:
    void topologyChanged();
    void accessChanged(lockscope::Access access);

private:
    void addKeyspace(const Endpoint& endpoint);
    const Keyspace* findOriginalKeyspace(const Keyspace* keyspace) const;
    QStringList getRedlockWarnings(const Node& member, Millis maxLease) const;

    Profile m_profile;
    QList<Keyspace*> m_keyspaces;
    Access m_access = Access::ReadOnly;
    QTimer m_writeAccessTimer{this};
};

} // namespace lockscope
