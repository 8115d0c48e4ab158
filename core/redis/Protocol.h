#pragma once

#include "core/base/Result.h"
#include "core/redis/Reply.h"

#include <memory>
#include <optional>

struct redisReader; // NOLINT(readability-identifier-naming): hiredis names it.

namespace lockscope {

QByteArray encodeCommands(const QList<Command>& commands);

/// Parses a byte stream into replies, with bounded memory use for any input.
class ReplyParser {
public:
    /// The limit for one reply: its string bytes plus the memory overhead of each element.
    static constexpr qsizetype maxReplySize = 64 * 1024 * 1024;

    ReplyParser();
    Q_DISABLE_COPY_MOVE(ReplyParser)

    void feed(QByteArrayView bytes);

    /// Returns the next reply, or nullopt if more input is needed. After an error, parsing cannot resume.
    Result<std::optional<Reply>> parseNextReply();
    /// Returns the memory size of the latest complete reply, in bytes.
    qsizetype lastSize() const { return m_lastSize; }

private:
    struct Builder;

    std::unique_ptr<redisReader, void (*)(redisReader*)> m_reader;
    Reply m_reply;
    qsizetype m_replySize = 0;
    qsizetype m_stringByteCount = 0; ///< The part of m_replySize that is string data.
    qsizetype m_lastSize = 0;
    bool m_isTooDeep = false;
};

} // namespace lockscope
