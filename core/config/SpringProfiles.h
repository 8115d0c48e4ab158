#pragma once

#include "core/config/Setting.h"

namespace lockscope {

/// The effective settings of one run of a program.
struct Configuration {
    QString name; ///< Empty if the text has only one configuration.
    SettingList settings;
};

/// For a Spring file, returns "default" and one configuration per profile. Each merges the documents whose `on-profile`
/// matches, with later ones overriding earlier ones. Profiles that are activated together, as by `a & b`, also produce
/// a configuration named "a,b". For other files, each document is a separate configuration.
Result<QList<Configuration>> buildConfigurations(const QList<SettingList>& documents);

} // namespace lockscope
