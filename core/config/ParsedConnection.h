#pragma once

#include "core/config/Setting.h"

namespace lockscope {

/// One connection parsed from a configuration text, with details of how the text was interpreted.
struct ParsedConnection {
    /// Returns the names of the placeholders in `state`.
    QStringList getPlaceholderNames(Placeholder::State state) const;
    /// Explains why the placeholders in `state`, which is Unresolved or UnresolvedPassword, have no value. Includes no
    /// values.
    QString describeUnresolvedPlaceholders(Placeholder::State state) const;
    /// Returns the first 8 distinct placeholders that require user input, including those already supplied.
    QList<Placeholder> getPromptPlaceholders() const;
    /// Returns a sentence that lists the settings used. Empty if the text has no named settings.
    QString formatUsedSettings() const;
    /// Returns sentences about ignored settings and assumed defaults. Like formatUsedSettings(), it includes no values.
    QStringList getNotices() const;

    QString name; ///< The Spring profile, or the name of the address setting.
    /// Also contains an error while a placeholder is unresolved.
    Result<QList<Endpoint>> endpoints;
    /// The endpoints are seeds of one Cluster, or one master and its replicas.
    bool areSeeds = false;
    QStringList usedNames; ///< The names of the settings that were applied.
    IgnoredSettings ignoredSettings;
    qsizetype unrelatedCount = 0; ///< The number of settings that do not concern this connection.
    QList<Placeholder> placeholders;
};

} // namespace lockscope
