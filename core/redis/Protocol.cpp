#include "core/redis/Protocol.h"

#include "core/base/Tr.h"

#include <QLocale>
#include <QVarLengthArray>

#include <hiredis/hiredis.h>

namespace lockscope {

QByteArray encodeCommands(const QList<Command>& commands)
{
    QByteArray stream;
    stream.reserve(commands.size() * 48);
    for (const Command& command : commands) {
        QVarLengthArray<const char*, 8> arguments;
        QVarLengthArray<size_t, 8> lengths;
        for (const QByteArray& argument : command) {
            arguments.append(argument.constData());
            lengths.append(argument.size());
        }
        char* encoded = nullptr;
        const auto length = redisFormatCommandArgv(&encoded, int(command.size()), arguments.data(), lengths.data());
        Q_CHECK_PTR(encoded);
        stream.append(encoded, length);
        redisFreeCommand(encoded);
    }
    return stream;
}

/// Makes hiredis build Reply objects directly. hiredis's own objects would require a copy, and would be allocated for
/// any length that an array header declares.
struct ReplyParser::Builder {
    static constexpr int maxDepth = 128;

    static void* addReply(const redisReadTask* task, Reply reply)
    {
        auto* parser = static_cast<ReplyParser*>(task->privdata);
        parser->m_replySize += qsizetype(sizeof(Reply)) + reply.bytes.size();
        parser->m_stringByteCount += reply.bytes.size();
        if (!task->parent)
            return &(parser->m_reply = std::move(reply));
        return &static_cast<Reply*>(task->parent->obj)->elements.emplaceBack(std::move(reply));
    }

    static redisReplyObjectFunctions createFunctionTable()
    {
        redisReplyObjectFunctions result{};
        result.createString = [](const redisReadTask* task, char* data, size_t size) {
            const auto type = task->type == REDIS_REPLY_ERROR    ? Reply::Type::Error
                              : task->type == REDIS_REPLY_STATUS ? Reply::Type::Status
                                                                 : Reply::Type::Bulk;
            return addReply(task, {.type = type, .bytes = QByteArray(data, qsizetype(size))});
        };
        result.createArray = [](const redisReadTask* task, auto) -> void* {
            // hiredis 1 has no nesting limit, and destroying a deeply nested reply would overflow the stack.
            int depth = 0;
            for (const redisReadTask* ancestor = task; ancestor; ancestor = ancestor->parent)
                ++depth;
            static_cast<ReplyParser*>(task->privdata)->m_isTooDeep = depth > maxDepth;
            return depth > maxDepth ? nullptr : addReply(task, {.type = Reply::Type::Array});
        };
        result.createInteger = [](const redisReadTask* task, long long value) {
            return addReply(task, {.type = Reply::Type::Integer, .integer = value});
        };
        result.createNil = [](const redisReadTask* task) { return addReply(task, {}); };
#if HIREDIS_MAJOR >= 1
        // Lockscope uses RESP2, but without these a RESP3 value would make hiredis return a pointer that is not a
        // Reply.
        result.createDouble = [](const redisReadTask* task, double, char*, size_t) { return addReply(task, {}); };
        result.createBool = [](const redisReadTask* task, int) { return addReply(task, {}); };
#endif
        result.freeObject = [](void*) { };
        return result;
    }
};

ReplyParser::ReplyParser()
    : m_reader(nullptr, redisReaderFree)
{
    static redisReplyObjectFunctions functions = Builder::createFunctionTable();
    m_reader.reset(redisReaderCreateWithFunctions(&functions));
    Q_CHECK_PTR(m_reader);
    m_reader->privdata = this;
}

void ReplyParser::feed(QByteArrayView bytes)
{
    redisReaderFeed(m_reader.get(), bytes.data(), bytes.size());
}

Result<std::optional<Reply>> ReplyParser::parseNextReply()
{
    void* completedReply = nullptr;
    if (redisReaderGetReply(m_reader.get(), &completedReply) != REDIS_OK) {
        if (m_isTooDeep)
            return fail(Tr::tr("the reply has lists nested more than 128 deep"));
        if (QByteArray(m_reader->errstr).contains("depth"))
            return fail(Tr::tr("the reply has lists nested more than 8 deep, which this hiredis cannot read"));
        return fail(Tr::tr("the reply is not in the Redis protocol (%1)").arg(QString::fromLatin1(m_reader->errstr)));
    }

    const auto unparsedByteCount = completedReply ? 0 : qsizetype(m_reader->len - m_reader->pos);
    if (m_replySize + unparsedByteCount > maxReplySize) {
        const qsizetype elementCount = (m_replySize - m_stringByteCount) / qsizetype(sizeof(Reply));
        return fail(m_stringByteCount + unparsedByteCount > maxReplySize / 2
                        ? Tr::tr("the reply is larger than the limit of 64 MiB")
                        : Tr::tr("the reply has more than %1 elements, which fill the limit of 64 MiB of memory")
                              .arg(QLocale(QLocale::English)
                                       .toString(std::min(elementCount, maxReplySize / qsizetype(sizeof(Reply))))));
    }
    if (!completedReply)
        return std::nullopt;
    m_stringByteCount = 0;
    m_lastSize = std::exchange(m_replySize, 0);
    return std::exchange(m_reply, {});
}

} // namespace lockscope
