#include "core/locks/release/LockName.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/keys/Serialised.h"

#include <ranges>

namespace lockscope {

QString formatNodeName(const QString& address, int database)
{
    return database == 0 ? address : address + u'/' + QString::number(database);
}

QString formatLockName(const QByteArray& key, QList<int> databases, std::optional<qsizetype> maxLength)
{
    std::ranges::sort(databases);
    QStringList databaseNumbers;
    for (const int database : std::as_const(databases))
        databaseNumbers += QString::number(database);
    databaseNumbers.removeDuplicates();

    QString name = maxLength ? toDisplayText(unwrapKey(key), *maxLength) : formatKey(key);
    if (databases.count(0) == databases.size())
        return name;
    return Tr::tr("%1 (database %2)").arg(name, databaseNumbers.join(", "));
}

QString formatLockName(const Lock& lock, std::optional<qsizetype> maxLength)
{
    const auto databases =
        lock.nodeLocks | std::views::transform(&NodeLockState::database) | std::ranges::to<QList<int>>();
    return formatLockName(lock.id.key, databases, maxLength);
}

} // namespace lockscope
