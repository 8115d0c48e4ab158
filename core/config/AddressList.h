#pragma once

#include "core/redis/Url.h"

namespace lockscope {

constexpr qsizetype maxUrls = 100;
QString getTooManyUrlsMessage();

/// Parses URLs and addresses separated by spaces, commas or semicolons, or an Azure connection string.
Result<QList<Endpoint>> parseAddressList(QString line, IgnoredSettings& ignoredSettings, const UrlDefaults& defaults);

} // namespace lockscope
