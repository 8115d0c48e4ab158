#include "core/locks/inspect/discovery/ChangeFeed.h"

#include "core/locks/inspect/discovery/Prefixes.h"

namespace lockscope {
namespace {

constexpr qsizetype maxSuggestions = 1000;
constexpr Millis countWindow = 2s;
constexpr qint64 maxIrrelevantKeys = 1000;
constexpr Millis exclusionDuration = 10min;

} // namespace

ChangeFeed::ChangeFeed(const Node& node, QObject* parent)
    : QObject(parent)
    , m_node(node)
{
}

void ChangeFeed::suggestPrefix(const QByteArray& prefix)
{
    if (m_suggestionCounts.size() < maxSuggestions || m_suggestionCounts.contains(prefix))
        ++m_suggestionCounts[prefix];
}

void ChangeFeed::reportIrrelevantKey(const QByteArray& key)
{
    if (const QByteArray* prefix = findPrefix(key); prefix && ++m_irrelevantKeyCounts[*prefix] > maxIrrelevantKeys)
        m_excludedUntil.insert(*prefix, now() + exclusionDuration);
}

void ChangeFeed::updateSubscription()
{
    if (now() - m_countWindowStart > countWindow) {
        m_irrelevantKeyCounts.clear();
        m_countWindowStart = now();
        if (m_activeConnection) // Only a PING detects that an idle connection is dead.
            m_activeConnection->send({"PING"}, {});
    }
    if (m_pendingConnection || now() < m_nextAttemptAt || !m_node.connection().isReady())
        return;

    m_pendingPrefixes = choosePrefixes();
    if (m_pendingPrefixes.isEmpty())
        return closeActiveConnection();
    if (m_activeConnection && m_pendingPrefixes == m_prefixes)
        return;
    m_pendingConnection = m_node.openConnection(this, {.shouldReconnect = false, .acceptsPushes = true});
    m_pendingConnection->send({"CLIENT", "ID"}, {this, &ChangeFeed::onClientId});
}

const QByteArray* ChangeFeed::findPrefix(const QByteArray& key) const
{
    const auto it = std::ranges::find_if(m_prefixes, [&](const QByteArray& prefix) { return key.startsWith(prefix); });
    return it == m_prefixes.end() ? nullptr : &*it;
}

QByteArrayList ChangeFeed::choosePrefixes()
{
    // Retain the current prefixes, so that a node with more lock prefixes than the limit does not cause endless
    // reconnects.
    QByteArrayList suggestedPrefixes = m_suggestionCounts.keys();
    std::ranges::sort(suggestedPrefixes, std::greater(),
                      [this](const QByteArray& prefix) { return m_suggestionCounts.value(prefix); });
    QByteArrayList selectedPrefixes;
    for (const QByteArray& prefix : m_prefixes + suggestedPrefixes) {
        if (m_excludedUntil.value(prefix) < now())
            addPrefix(selectedPrefixes, prefix);
    }
    return selectedPrefixes;
}

void ChangeFeed::onClientId(const Result<Reply>& reply)
{
    if (!checkSetupReply(reply))
        return;
    Command command{"CLIENT", "TRACKING", "ON", "REDIRECT", QByteArray::number(reply->integer), "BCAST"};
    for (const QByteArray& prefix : std::as_const(m_pendingPrefixes))
        command << "PREFIX" << prefix;
    m_pendingConnection->send(command, {this, &ChangeFeed::onTracking});
}

void ChangeFeed::onTracking(const Result<Reply>& reply)
{
    if (checkSetupReply(reply))
        m_pendingConnection->send({"SUBSCRIBE", "__redis__:invalidate"}, {this, &ChangeFeed::onSubscribed});
}

void ChangeFeed::onSubscribed(const Result<Reply>& reply)
{
    if (!checkSetupReply(reply))
        return;
    if (m_activeConnection) // The previous connection may still have pushes in flight.
        QTimer::singleShot(1s, m_activeConnection, &QObject::deleteLater);
    m_activeConnection = std::exchange(m_pendingConnection, nullptr);
    m_prefixes = m_pendingPrefixes;
    m_isDenied = false;

    connect(m_activeConnection, &Connection::pushed, this, &ChangeFeed::onPushed);
    connect(m_activeConnection, &Connection::stateChanged, this, [this, connection = m_activeConnection] {
        if (connection != m_activeConnection)
            return;
        closeActiveConnection();
        emit changesMissed();
    });
    emit stateChanged();
}

bool ChangeFeed::checkSetupReply(const Result<Reply>& reply)
{
    if (reply && !reply->isError())
        return true;
    m_isDenied = reply && (reply->isError("NOPERM") || reply->isError("ERR"));
    m_nextAttemptAt = now() + (m_isDenied ? 10min : 2s); // Each denied command adds an entry to the server's ACL log.
    std::exchange(m_pendingConnection, nullptr)->deleteLater();
    emit stateChanged();
    return false;
}

void ChangeFeed::onPushed(const Replies& messages)
{
    for (const Reply& message : messages) {
        if (message[2].isNil())
            emit changesMissed();
        else
            emit keysChanged(message[2].elements);
    }
}

void ChangeFeed::closeActiveConnection()
{
    if (!m_activeConnection)
        return;
    std::exchange(m_activeConnection, nullptr)->deleteLater();
    m_prefixes.clear();
    emit stateChanged();
}

} // namespace lockscope
