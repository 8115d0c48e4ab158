#pragma once

#include "core/redis/Endpoint.h"

#include <QSslConfiguration>

namespace lockscope {

/// Loads the files specified in `options`. An error message names the file and the cause.
Result<QSslConfiguration> loadTlsConfiguration(const TlsOptions& options);

} // namespace lockscope
