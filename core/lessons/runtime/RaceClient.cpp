#include "core/lessons/runtime/RaceClient.h"

#include <QRegularExpression>

namespace lockscope {
namespace {

MasterConnections selectMasters(const MasterConnections& allMasters, const QList<int>& nodeIndices)
{
    MasterConnections selectedMasters;
    for (const int nodeIndex : nodeIndices)
        selectedMasters.append(allMasters.at(nodeIndex));
    return selectedMasters;
}

Reply makeBooleanReply(bool isTrue)
{
    return {.type = Reply::Type::Integer, .integer = isTrue ? 1 : 0};
}

} // namespace

bool isGranted(const Reply& reply)
{
    return !reply.isNil() && !reply.isError() && reply != makeBooleanReply(false);
}

RaceClient::RaceClient(const Race& race, const QList<Endpoint>& endpoints, QObject* parent)
    : QObject(parent)
    , m_connections(connectToMasters(endpoints, this))
    , m_lock(selectMasters(m_connections, race.lockNodes), race.lock)
    , m_watchdog(m_lock)
    , m_hasWatchdog(race.hasWatchdog)
{
}

bool RaceClient::meetsConditions(const QByteArrayList& conditions) const
{
    return std::ranges::all_of(conditions, [this](const QByteArray& condition) {
        const bool isNegated = condition.startsWith('!');
        return isGranted(m_variables.value(condition.mid(isNegated ? 1 : 0))) != isNegated;
    });
}

Command RaceClient::expandVariables(Command command) const
{
    static const QRegularExpression variablePattern(R"(^\$\{(\w+)(\+1)?\}$)");
    for (QByteArray& argument : command) {
        const QRegularExpressionMatch match = variablePattern.match(QString::fromUtf8(argument));
        if (!match.hasMatch())
            continue;
        const Reply value = m_variables.value(match.captured(1).toUtf8());
        argument = value.type == Reply::Type::Integer ? QByteArray::number(value.integer) : value.bytes;
        if (match.hasCaptured(2))
            argument = QByteArray::number(qint64(argument.toInt()) + 1);
    }
    return command;
}

void RaceClient::storeReply(const RaceStep& step, const Reply& reply)
{
    m_variables.remove(step.variableToClear);
    if (!step.replyVariable.isEmpty())
        m_variables.insert(step.replyVariable,
                           step.expectedReply.isEmpty() ? reply : makeBooleanReply(reply.bytes == step.expectedReply));
}

Reply RaceClient::enterMutex(const QByteArray& mutexName)
{
    const bool isFree = !m_heldMutexes.contains(mutexName);
    m_heldMutexes.insert(mutexName);
    return makeBooleanReply(isFree);
}

void RaceClient::acquireLock(const Callback<bool>& callback)
{
    m_lock.tryAcquire({this, [this, callback](bool isAcquired) {
                           m_variables.insert("held", makeBooleanReply(m_lock.holdCount() > 0));
                           if (isAcquired && m_hasWatchdog)
                               m_watchdog.start();
                           callback(isAcquired);
                       }});
}

void RaceClient::releaseLock(const Callback<bool>& callback)
{
    m_watchdog.stop();
    m_variables.remove("held");
    m_lock.release(callback);
}

void RaceClient::simulateCrash()
{
    m_hasCrashed = true;
    m_watchdog.stop();
    m_variables.clear();
    m_heldMutexes.clear();
}

} // namespace lockscope
