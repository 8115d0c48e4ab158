#include "core/locks/engine/LockSpec.h"

#include "core/base/BundledScript.h"

#include <QRandomGenerator>

#include <array>

namespace lockscope {
namespace {

Command buildEvalCommand(const QString& name, const QByteArray& key, const QByteArrayList& argv)
{
    return Command{"EVAL", loadBundledScript("engine/" + name), "1", key} + argv;
}

} // namespace

Command LockSpec::buildAcquireCommand(const QByteArray& owner, int holdCount) const
{
    const QByteArray leaseMs = QByteArray::number(qint64(lease.count()));
    if (kind == Kind::Plain)
        return {"SET", key, owner, "NX", "PX", leaseMs};
    return buildEvalCommand("reentrant-acquire", key, {owner, leaseMs, QByteArray::number(holdCount)});
}

Command LockSpec::buildRenewCommand(const QByteArray& owner, int holdCount) const
{
    const QByteArray leaseMs = QByteArray::number(qint64(lease.count()));
    if (kind == Kind::Plain)
        return buildEvalCommand("renew", key, {owner, leaseMs});
    return buildEvalCommand("reentrant-renew", key, {owner, leaseMs, QByteArray::number(holdCount)});
}

Command LockSpec::buildReleaseCommand(const QByteArray& owner) const
{
    if (kind == Kind::Plain)
        return buildEvalCommand("release", key, {owner});
    return buildEvalCommand("reentrant-release", key,
                            channel.isEmpty() ? QByteArrayList{owner} : QByteArrayList{owner, channel});
}

QByteArray generateUniqueToken()
{
    std::array<quint32, 4> randomBits{};
    QRandomGenerator::system()->generate(randomBits.begin(), randomBits.end());
    return QByteArray(reinterpret_cast<const char*>(randomBits.data()), sizeof randomBits).toHex();
}

} // namespace lockscope
