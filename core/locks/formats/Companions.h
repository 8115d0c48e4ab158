#pragma once

#include <QByteArrayList>
#include <QHash>

#include <optional>

namespace lockscope {

/// Selects the fields to read from a hash that also holds application data: `fields`, or if that is empty, the fields
/// that match `glob`.
struct HashFieldSelector {
    QByteArrayList fields;
    QByteArray glob;
};

/// The keys in which a library stores its queued and running jobs as JSON. A lock whose owner is such a job is not
/// stuck.
struct JobQueueKeys {
    /// The key `prefix` if `setKey` is empty. Otherwise, one key `prefix` + member + `suffix` for each member of the
    /// set `setKey`.
    struct KeyTemplate {
        QByteArray prefix;
        QByteArray setKey;
        QByteArray suffix;
    };

    /// The name of a synthetic companion hash in the LockSnapshot that maps each job id to the key that contains the
    /// job. The value is empty for a job that has not been searched for yet.
    static inline const QByteArray companionKey = "(jobs)";

    QList<KeyTemplate> keyTemplates;
    QByteArray idField;
};

/// The additional keys, channels and jobs to read in order to classify a key.
struct Companions {
    QByteArrayList keys;
    QHash<QByteArray, HashFieldSelector> fieldSelectors; ///< For the entries of `keys` that are read partially.
    QByteArrayList channels;
    const JobQueueKeys* jobQueues = nullptr;
    QByteArrayList jobIds;

    std::optional<HashFieldSelector> findFieldSelector(const QByteArray& key) const
    {
        return fieldSelectors.contains(key) ? std::optional(fieldSelectors.value(key)) : std::nullopt;
    }
};

} // namespace lockscope
