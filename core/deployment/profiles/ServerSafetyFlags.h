#pragma once

#include "core/base/Callback.h"
#include "core/deployment/Profile.h"

namespace lockscope {

class Deployment;

/// The safety flags that saved profiles set for a server. They apply regardless of the name used to reach the server.
struct ServerSafetyFlags {
    /// The name of a saved profile that flags the server as production. Empty if there is none.
    QString productionName;
    bool isTraceForbidden = false;
};

/// Compares the addresses and server ids of `deployment`, including the nodes discovered so far, with those stored for
/// the other saved connections. Host names are resolved. The database, credentials and TLS settings are ignored.
void findServerSafetyFlags(const Deployment& deployment, const Callback<ServerSafetyFlags>& callback);

} // namespace lockscope
