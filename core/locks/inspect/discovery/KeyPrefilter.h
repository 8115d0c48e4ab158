#pragma once

#include "core/deployment/Keyspace.h"
#include "core/locks/formats/KeySnapshot.h"

#include <QHash>

namespace lockscope {

/// Rejects the keys that cannot be locks, with about one cheap command each. Only the remaining keys need a full read.
class KeyPrefilter : public QObject {
    Q_OBJECT

public:
    enum class Method {
        /// Reads the start of a string, or one member. The server counts that as an access to the key.
        Sample,
        Metadata,         ///< Requests only the type and size, which does not affect the eviction order.
        MetadataIfExpires ///< Also requests the TTL: a volatile-* policy never evicts a key that has none.
    };

    enum class Outcome {
        Rejected,
        Candidate,    ///< The key needs a full read. This includes keys with any error but a denial.
        Denied,       ///< The ACL user may not read the key, so a full read would fail too.
        BareToken,    ///< See isBareToken().
        SafeToSample, ///< The metadata allows a lock, and the key cannot be evicted.
        Evictable,    ///< The metadata allows a lock, and a read would delay the key's eviction.
    };

    struct Entry {
        QByteArray key;
        KeyType type = KeyType::Absent; ///< Absent also means that the type is not known yet.
        /// Determined with STRLEN. STRLEN and GET replace GETRANGE if that is denied.
        bool isShortString = false;
        int commandCount = 0;
        std::optional<Outcome> outcome; ///< Always set in the entries that the callback receives.
        QByteArray deniedError;         ///< The error reply, if `outcome` is Denied.
    };

    explicit KeyPrefilter(Keyspace& keyspace);

    /// Destroying the context of `callback` cancels the request.
    void classifyKeys(const QByteArrayList& keys, Method method, const Callback<Result<QList<Entry>>>& callback);

signals:
    /// Emitted once for each round trip.
    void commandsSent(qsizetype count);
    /// Emitted before the replies of a round trip are processed.
    void repliesReceived();

private:
    /// The keys of a family usually share a type, so predicting it saves one TYPE command per key. A wrong prediction
    /// causes a WRONGTYPE error, which the server counts in its statistics, so prediction stops for a family with more
    /// than 1% mismatches.
    struct FamilyType {
        KeyType type = KeyType::Absent;
        qint64 keyCount = 0;
        qint64 mismatchCount = 0;
    };

    KeyType predictType(const QByteArray& key);
    void recordType(const QByteArray& key, KeyType type);
    Command makeSampleCommand(const Entry& entry) const;
    void sampleKeys(QList<Entry> entries, const Callback<Result<QList<Entry>>>& callback);
    void applySample(Entry& entry, const Reply& reply);
    void readTypes(QList<Entry> entries, bool needsTtl, const Callback<Result<QList<Entry>>>& callback);
    void readMetadata(QList<Entry> entries, bool needsTtl, const Callback<Result<QList<Entry>>>& callback);

    Keyspace& m_keyspace;
    QHash<size_t, FamilyType> m_familyTypes; ///< Keyed by the hash of getKeyFamily().
    QByteArrayList m_unavailableCommands;    ///< Commands that are denied or renamed.
};

} // namespace lockscope
