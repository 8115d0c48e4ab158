#pragma once

#include "core/locks/formats/KeySnapshot.h"
#include "core/locks/inspect/clients/Client.h"
#include "core/locks/release/WriteOutcome.h"
#include "core/redis/ScriptCall.h"

#include <QJsonArray>

namespace lockscope {

struct Lock;

/// One attempted remedy: the state recorded before the write, and the outcome if it is known.
struct JournalEntry {
    /// The state of one node before the write.
    struct PreviousState {
        QString address;
        int database = 0;
        /// False if the read just before the write failed. `keys` then has the last values read.
        bool isKnown = true;
        QList<KeySnapshot> keys; ///< The lock key and its companions, if they existed.
        /// The other nodes of the keyspace, to which a failover or a slot migration may move the key.
        QStringList peerAddresses;
    };

    QString id;
    QDateTime time;
    QString user; ///< The user who ran the remedy, as "name@host".
    QString connectionName;
    QByteArray key;
    QByteArray format;
    Remedy remedy;
    QString ownerLabel;
    QList<Client> clients; ///< The known clients of the owner.
    QString note;
    QList<PreviousState> previousStates;

    QList<NodeOutcome> outcomes; ///< Empty if the process exited before the outcome was known.
    bool hasReappeared = false;

    /// Formats the key with its database.
    QString formatLock() const;
    /// Formats the address of `outcomes[index]` with its database.
    QString formatNode(qsizetype index) const;
    /// Returns "Released", "Released, and came back", etc.
    QString formatOutcome() const;
};

/// Returns whether `entry` has the key of `lock`, in the same database of the same server or of a peer that has
/// replaced that server.
bool isEntryForLock(const JournalEntry& entry, const Lock& lock);

/// Returns the record that is journaled before the write.
QJsonObject intentToJson(const JournalEntry& entry);
std::optional<JournalEntry> intentFromJson(const QJsonObject& object);
/// Returns the record that is journaled after the write.
QJsonObject outcomeToJson(const JournalEntry& entry);
void applyOutcomeJson(JournalEntry& entry, const QJsonObject& object);

/// Returns a script call that would restore the released key. Returns nullopt if `entry` has no complete snapshot of a
/// key that it removed.
std::optional<ScriptCall> buildRestoreCall(const JournalEntry& entry);

/// Formats `snapshot` as one line: the key, its type, its TTL and about `maxLength` characters of its content.
QString describeKeySnapshot(const KeySnapshot& snapshot, qsizetype maxLength);

/// These three functions produce exports, so they mask session ids.
QJsonArray journalToJson(const QList<JournalEntry>& entries);
QByteArray exportJournalJson(const QList<JournalEntry>& entries);
QByteArray exportJournalCsv(const QList<JournalEntry>& entries);

} // namespace lockscope
