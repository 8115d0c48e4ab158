#include "core/locks/record/write/RecordedServers.h"

#include "core/locks/record/format/Serialization.h"

#include <algorithm>

namespace lockscope {
namespace {

/// `address` is "host:port" or a socket's path.
QString normalizeAddress(const QString& address)
{
    const qsizetype colonIndex = address.lastIndexOf(u':');
    if (colonIndex < 0 || address.contains(u'/'))
        return address;
    const QString host = address.first(colonIndex).toLower();
    return (host == "127.0.0.1" || host == "[::1]" ? "localhost" : host) + address.sliced(colonIndex);
}

QString makeServerName(const QString& address, const QString& sshHost)
{
    return normalizeAddress(address) + (sshHost.isEmpty() ? QString() : " via " + sshHost.section(u'@', -1));
}

/// Returns one name, or one for each Sentinel.
QStringList listEndpointNames(const Endpoint& endpoint)
{
    const QByteArray& masterName = endpoint.sentinel.masterName;
    const QString prefix = masterName.isEmpty() ? QString() : QString::fromUtf8(masterName) + " at ";
    QStringList names{prefix + makeServerName(endpoint.formatAddress(), endpoint.sshHost)};
    for (const Address& sentinel : endpoint.sentinel.otherAddresses)
        names += prefix + makeServerName(sentinel.toString(), endpoint.sshHost);
    return names;
}

} // namespace

/// A sandbox has different ports at each start, so its endpoints are ignored.
RecordedServers::RecordedServers(const Profile& profile)
    : m_endpoints(profile.isNewlyStarted ? QList<Endpoint>() : profile.endpoints)
    , m_title(profile.getTitle())
    , m_isNamed(!profile.name.isEmpty())
{
}

QStringList RecordedServers::listServerNames(const QStringList& nodeAddresses) const
{
    QStringList names;
    for (const Endpoint& endpoint : m_endpoints)
        names += listEndpointNames(endpoint);
    // If the endpoints use different SSH hosts, the host that a node address is relative to is unknown.
    const QString sshHost = m_endpoints.value(0).sshHost;
    if (std::ranges::count(m_endpoints, sshHost, &Endpoint::sshHost) == m_endpoints.size()) {
        for (const QString& address : nodeAddresses)
            names += makeServerName(address, sshHost);
    }
    names.removeDuplicates();
    return names;
}

bool RecordedServers::matchesNames(const QStringList& serverNames) const
{
    return std::ranges::all_of(m_endpoints, [&](const Endpoint& endpoint) {
        return std::ranges::any_of(listEndpointNames(endpoint),
                                   [&](const QString& name) { return serverNames.contains(name); });
    });
}

bool RecordedServers::matchesKeyframe(const Frame& keyframe) const
{
    const QStringList serverNames = keyframe.header.metadata.value_or(RecordingMetadata()).serverNames;
    if (!serverNames.isEmpty() || m_endpoints.isEmpty())
        return matchesNames(serverNames);

    const DeploymentSummary summary =
        fromBytes<Keyframe>(keyframe.decodeBody(), keyframe.version).value_or(Keyframe()).summary;
    QStringList addresses = summary.labels.keys();
    std::ranges::transform(addresses, addresses.begin(), normalizeAddress);
    // The title of an unnamed profile is its address. A Sentinel group is identified only by the title.
    return std::ranges::all_of(m_endpoints, [&](const Endpoint& endpoint) {
        if (!endpoint.sentinel.masterName.isEmpty())
            return summary.title == m_title;
        return addresses.contains(normalizeAddress(endpoint.formatAddress()))
               || (!m_isNamed && m_endpoints.size() == 1 && summary.title == m_title);
    });
}

bool RecordedServers::matchesFile(const QString& path) const
{
    QFile file(path);
    const qint64 size = isRecording(path) && file.open(QIODevice::ReadOnly) ? file.size() : 0;
    std::optional<Frame> frame = findNextFrame(file, 0, size);
    while (frame && !frame->header.block.isKeyframe())
        frame = findNextFrame(file, frame->endOffset, size);
    return !frame || matchesKeyframe(*frame);
}

} // namespace lockscope
