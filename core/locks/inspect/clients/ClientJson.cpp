#include "core/locks/inspect/clients/ClientJson.h"

#include "core/base/Bytes.h"
#include "core/base/Time.h"

#include <QDateTime>
#include <QJsonObject>

namespace lockscope {
namespace {

/// In the order of Client::Presence.
constexpr std::array presenceNames{"disconnected", "unknown", "namesake", "connected"};

QJsonValue timeToJson(qint64 epochMs)
{
    return epochMs == 0 ? QJsonValue() : formatIsoTime(epochMs);
}

qint64 timeFromJson(const QJsonValue& value)
{
    return value.isString() ? QDateTime::fromString(value.toString(), Qt::ISODateWithMs).toMSecsSinceEpoch() : 0;
}

} // namespace

QJsonArray clientsToJson(const QList<Client>& clients)
{
    const auto toJsonOrNull = [](const QByteArray& bytes) {
        return bytes.isEmpty() ? QJsonValue() : bytesToJson(bytes);
    };
    QJsonArray array;
    for (const Client& client : clients) {
        array += QJsonObject{{"address", client.address},
                             {"name", toJsonOrNull(client.name)},
                             {"library", toJsonOrNull(client.library)},
                             {"guess", client.isInferred},
                             {"learnt", timeToJson(client.discoveredEpochMs)},
                             {"presence", presenceNames.at(size_t(client.presence))},
                             {"checked", timeToJson(client.checkedEpochMs)}};
    }
    return array;
}

QList<Client> clientsFromJson(const QJsonArray& array)
{
    QList<Client> clients;
    for (const QJsonValue json : array) {
        Client& client = clients.emplaceBack(Client{.address = json["address"].toString(),
                                                    .name = bytesFromJson(json["name"]),
                                                    .library = bytesFromJson(json["library"]),
                                                    .isInferred = json["guess"].toBool(),
                                                    .discoveredEpochMs = timeFromJson(json["learnt"]),
                                                    .checkedEpochMs = timeFromJson(json["checked"])});
        if (const auto* name = std::ranges::find(presenceNames, json["presence"].toString());
            name != presenceNames.end())
            client.presence = Client::Presence(name - presenceNames.begin());
    }
    return clients;
}

} // namespace lockscope
