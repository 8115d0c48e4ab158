#pragma once

#include "core/locks/formats/KeySnapshot.h"

#include <variant>

namespace lockscope {

/// The key was not requested, or the server did not return it. Must never be treated as KeyAbsent.
struct KeyReadError {
    enum class Cause {
        Denied,         ///< The ACL user may not read the key.
        Unavailable,    ///< The server temporarily rejects requests.
        ConnectionLost, ///< The connection is down. `detail` begins with the server's address.
        RetryNeeded,    ///< The key changed type during the read, or exceeded the size budget of its batch.
    };

    Cause cause = Cause::Unavailable;
    QString detail; ///< The server or network error message.

    bool operator==(const KeyReadError&) const = default;
};

/// The server reported that the key does not exist.
struct KeyAbsent {
    bool operator==(const KeyAbsent&) const = default;
};

/// The result of reading one key.
struct KeyReadResult {
    QByteArray key;
    std::variant<KeyReadError, KeyAbsent, KeySnapshot> state;

    /// Each getter returns null if `state` holds another alternative.
    const KeyReadError* getError() const { return std::get_if<KeyReadError>(&state); }
    const KeySnapshot* getSnapshot() const { return std::get_if<KeySnapshot>(&state); }
    bool isAbsent() const { return std::holds_alternative<KeyAbsent>(state); }

    bool operator==(const KeyReadResult&) const = default;
};

} // namespace lockscope
