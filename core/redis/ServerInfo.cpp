#include "core/redis/ServerInfo.h"

#include <QHash>

namespace lockscope {
namespace {

void addReplica(ServerInfo& info, const QByteArray& host, const QByteArray& port)
{
    if (const auto address = parseAnnouncedAddress(host, port.toLongLong()))
        info.replicas.append(*address);
}

std::optional<Millis> computeClockOffset(qint64 epochSeconds, qint64 microseconds)
{
    constexpr qint64 maxEpochSeconds = 253'370'764'800;
    if (epochSeconds <= 0 || epochSeconds > maxEpochSeconds)
        return std::nullopt;
    return Millis(epochSeconds * 1000 + microseconds % 1'000'000 / 1000 - QDateTime::currentMSecsSinceEpoch());
}

} // namespace

std::optional<bool> ServerInfo::isEvictionEnabled() const
{
    if (evictionPolicy.isEmpty())
        return std::nullopt;
    return evictionPolicy != "noeviction" && maxMemory != 0;
}

bool ServerInfo::isEvictionIndependentOfReads() const
{
    return isEvictionEnabled() == false || evictionPolicy == "volatile-ttl" || evictionPolicy.endsWith("-random");
}

bool ServerInfo::hasFieldExpiry() const
{
    return version >= (product == "Valkey" ? QVersionNumber(9) : QVersionNumber(7, 4));
}

/// Some releases outside these version ranges crash when a NO-TOUCH client reads from a migrating slot or wakes a
/// blocked client (redis/redis#14415, valkey-io/valkey#2347). Only the version in INFO is trusted, because Valkey's
/// HELLO can report Redis 7.2.
bool ServerInfo::hasSafeNoTouch() const
{
    using Version = QVersionNumber;
    if (isInfoDenied || isSentinel)
        return false;
    return product == "Valkey" ? version >= Version(9)
                               : (version >= Version(7, 2) && version < Version(7, 5)) || version >= Version(8, 6);
}

ServerInfo parseInfo(const QByteArray& text)
{
    ServerInfo info;
    QHash<QByteArray, QByteArray> fields;
    for (const QByteArray& line : text.left(1024 * 1024).split('\n')) {
        const qsizetype colonIndex = line.indexOf(':');
        const QByteArray name = line.left(colonIndex);
        const QByteArray value = line.mid(colonIndex + 1).trimmed();
        if (name.startsWith("db") && value.startsWith("keys="))
            info.keyCountByDatabase.insert(name.mid(2).toInt(), value.split(',').first().mid(5).toLongLong());
        else if (name.startsWith("slave") && value.startsWith("ip="))
            addReplica(info, value.split(',').first().mid(3), value.split(',').value(1).mid(5));
        else
            fields.insert(name, value);
    }
    const auto getInteger = [&fields](const char* name) {
        return fields.contains(name) ? std::optional(fields.value(name).toLongLong()) : std::nullopt;
    };

    const bool isValkey = fields.contains("valkey_version");
    info.version = QVersionNumber::fromString(fields.value(isValkey ? "valkey_version" : "redis_version"));
    if (!info.version.isNull())
        info.product = isValkey ? "Valkey" : "Redis";
    info.runId = fields.value("run_id");
    if (const auto serverTimeUs = getInteger("server_time_usec"))
        info.clockOffset = computeClockOffset(*serverTimeUs / 1'000'000, *serverTimeUs);
    info.evictionPolicy = fields.value("maxmemory_policy");
    info.maxMemory = getInteger("maxmemory");
    info.evictedKeyCount = getInteger("evicted_keys");
    info.channelCount = qint64(qint32(getInteger("pubsub_channels").value_or(0)))
                        + qint32(getInteger("pubsubshard_channels").value_or(0));
    if (const auto seconds = getInteger("uptime_in_seconds")) {
        info.uptime = std::chrono::seconds(std::clamp<qint64>(*seconds, 0, std::numeric_limits<qint32>::max()));
        info.startedAt = now() - *info.uptime;
    }
    if (fields.contains("used_cpu_user")) {
        const double seconds = fields.value("used_cpu_user").toDouble() + fields.value("used_cpu_sys").toDouble();
        info.cpuTime = std::chrono::microseconds(seconds > 0 && seconds < 1e12 ? qint64(seconds * 1e6) : 0);
    }
    info.isCluster = getInteger("cluster_enabled") == 1;
    info.isReplica = fields.value("role") == "slave";
    info.isSentinel = fields.contains("sentinel_masters");
    info.master = parseAnnouncedAddress(fields.value("master_host"), getInteger("master_port").value_or(0));
    info.isMasterLinkUp = fields.value("master_link_status") == "up";
    info.replicationId = fields.value("master_replid");
    return info;
}

ServerInfo parseHelloAndRole(const Reply& helloReply, const Reply& roleReply)
{
    const QHash<QByteArray, QByteArray> fields = helloReply.toFieldMap();
    ServerInfo info{.version = QVersionNumber::fromString(fields.value("version")), .isInfoDenied = true};
    if (!info.version.isNull())
        info.product = fields.value("server") == "valkey" ? "Valkey" : "Redis";
    for (qsizetype i = 0; i + 1 < helloReply.elements.size(); i += 2) {
        if (helloReply[i].bytes == "id")
            info.clientId = helloReply[i + 1].integer;
    }
    info.isCluster = fields.value("mode") == "cluster";
    info.isSentinel = fields.value("mode") == "sentinel";
    info.isReplica = fields.value("role") == "replica" || roleReply[0].bytes == "slave";
    if (info.isReplica) {
        info.master = parseAnnouncedAddress(roleReply[1].bytes, roleReply[2].integer);
        info.isMasterLinkUp = roleReply[3].bytes == "connected";
    }
    for (const Reply& replica : roleReply[2].elements)
        addReplica(info, replica[0].bytes, replica[1].bytes);
    return info;
}

std::optional<Millis> parseClockOffset(const Reply& timeReply)
{
    return computeClockOffset(timeReply[0].bytes.toLongLong(), timeReply[1].bytes.toLongLong());
}

QByteArray parseNodeId(const Reply& reply)
{
    if (reply.type != Reply::Type::Bulk)
        return {};
    const QByteArray& text = reply.bytes;
    const qsizetype flagIndex = text.indexOf(" myself");
    if (flagIndex < 0)
        return text.contains(' ') ? QByteArray() : text;
    const qsizetype lineStart = text.lastIndexOf('\n', flagIndex) + 1;
    return text.mid(lineStart, text.indexOf(' ', lineStart) - lineStart);
}

} // namespace lockscope
