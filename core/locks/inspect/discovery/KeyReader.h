#pragma once

#include "core/deployment/Keyspace.h"
#include "core/locks/formats/Companions.h"
#include "core/locks/formats/KeyReadResult.h"

namespace lockscope {

/// Sends pipelined commands to a keyspace's masters, or to one replica.
using CommandSender = std::function<void(const QList<KeyedCommand>&, const Callback<Result<Replies>>&)>;

struct KeyReadRequest {
    QByteArray key;
    /// Only a scan of all keys selected this key, so it is read only if it is as small as a typical lock.
    bool isSpeculative = false;
    /// The key was entered by the user or derived from a channel name, and may not exist. A denied read is therefore
    /// not significant.
    bool isProbe = false;
    std::optional<HashFieldSelector> fieldSelector; ///< Applies only if the key is a hash.
    /// A hash with none of the selected fields belongs to another application, and is read in full like any other hash.
    bool allowsFullRead = false;
    bool acceptsBareToken = false; ///< See LockSnapshot::acceptsBareToken.
};

/// Parses the reply to TYPE.
KeyType parseKeyType(const QByteArray& name);

struct KeyReadResponse {
    KeyReadResult readResult;
    Instant requestedAt;
    Millis maxLatency{};
    bool isFieldExpiryDenied = false;
    bool isPartialReadDenied = false; ///< If true, the key is reported as oversized.
    int pageCount = 0;                ///< The number of HSCAN pages.
};

/// Reads a batch of keys in a few round trips: types and memory usage, the lengths of large keys, values and TTLs, and
/// field TTLs. No value is requested before its size is known, and the first step does not affect the LRU order.
/// Responses are in request order. Deletes itself.
class KeyReader : public QObject {
    Q_OBJECT

public:
    /// In bytes. A larger hash or set is read only if its name suggests a lock.
    static constexpr qint64 maxUnnamedCollectionSize = 256 * 1024;

    KeyReader(CommandSender sender, const QList<KeyReadRequest>& keys, bool hasFieldExpiry,
              Callback<QList<KeyReadResponse>> callback, QObject* parent);
    ~KeyReader() override;

private:
    struct KeyReadState;

    /// Sends the commands that `buildCommands` returns for each key, passes each key's replies to `handleReplies`, and
    /// then calls `nextStep`.
    template <class CommandBuilder, class ReplyHandler>
    void runStep(const CommandBuilder& buildCommands, ReplyHandler handleReplies, void (KeyReader::*nextStep)());

    void requestTypes();
    void requestSelectedFields();
    void requestLengths();
    void requestValues();
    void requestFieldTtls();
    void finish();

    CommandSender m_sender;
    bool m_hasFieldExpiry;
    Callback<QList<KeyReadResponse>> m_callback;
    std::vector<KeyReadState> m_keys;
};

} // namespace lockscope
