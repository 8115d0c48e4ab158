#pragma once

#include "core/config/ParsedConnection.h"

namespace lockscope {

/// The settings that describe one server, one Cluster or one Sentinel group.
struct ServerSettings {
    bool hasRole(SettingName::Role role) const;
    bool hasAddress() const;
    /// Returns the role of the settings that specify the address.
    SettingName::Role getAddressRole() const;

    /// Builds the connection. Only this server's own unused settings are reported as ignored.
    ParsedConnection toConnection() const;

    QString prefix;
    SettingList settings;
};

} // namespace lockscope
