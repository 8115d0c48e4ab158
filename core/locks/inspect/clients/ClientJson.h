#pragma once

#include "core/locks/inspect/clients/Client.h"

#include <QJsonArray>

namespace lockscope {

/// Serialises `clients` for the command line and the journal. Unknown values are null.
QJsonArray clientsToJson(const QList<Client>& clients);
QList<Client> clientsFromJson(const QJsonArray& array);

} // namespace lockscope
