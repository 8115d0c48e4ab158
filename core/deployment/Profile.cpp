#include "core/deployment/Profile.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"

namespace lockscope {

bool Profile::hasExplicitDatabases() const
{
    return std::ranges::all_of(endpoints, &Endpoint::hasExplicitDatabase);
}

QString Profile::getTitle() const
{
    if (!name.isEmpty() || endpoints.isEmpty())
        return name;
    const Endpoint& endpoint = endpoints.first();
    QString firstAddress = endpoint.formatAddress();
    if (!endpoint.sentinel.masterName.isEmpty())
        firstAddress = Tr::tr("%1 at %2").arg(toDisplayText(endpoint.sentinel.masterName), firstAddress);
    if (endpoint.database != 0)
        firstAddress += u'/' + QString::number(endpoint.database);
    return endpoints.size() == 1 ? firstAddress
                                 : Tr::tr("%1 and %2 more").arg(firstAddress, QString::number(endpoints.size() - 1));
}

} // namespace lockscope
