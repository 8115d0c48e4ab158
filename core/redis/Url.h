#pragma once

#include "core/redis/SettingName.h"

namespace lockscope {

/// Values from the surrounding configuration, used if the URL does not specify them.
struct UrlDefaults {
    quint16 port = 0;      ///< 0 selects the default port.
    QByteArray masterName; ///< If set, the hosts are Sentinels.
};

/// Overload of parseUrl() that also reports ignored client options in `ignoredSettings`.
Result<Endpoint> parseUrl(const QString& text, IgnoredSettings& ignoredSettings, const UrlDefaults& defaults = {});

/// Returns whether `text` has the StackExchange.Redis syntax, which Azure uses: `host:6380,password=…,ssl=True`.
bool isOptionString(const QString& text);
/// Returns one endpoint per host, or a single endpoint if the hosts are Sentinels.
Result<QList<Endpoint>> parseOptionString(const QString& text, IgnoredSettings& ignoredSettings);

/// Merges the Sentinels of one master into one endpoint that has the credentials of the first.
Endpoint mergeSentinels(const QList<Endpoint>& sentinels);

} // namespace lockscope
