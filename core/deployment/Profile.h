#pragma once

#include "core/deployment/SearchSettings.h"
#include "core/deployment/Thresholds.h"
#include "core/keys/LockRules.h"
#include "core/redis/Endpoint.h"

#include <QJsonObject>

namespace lockscope {

/// The size and age limits of a recording.
struct Retention {
    static constexpr qint64 megabyte = 1'000'000;

    qint64 maxBytes = 1000 * megabyte;
    Millis maxAge = 7 * 24h;

    bool operator==(const Retention&) const = default;
};

/// All user-specified settings of a connection.
struct Profile {
    QString name;              ///< Empty until the profile is saved.
    QList<Endpoint> endpoints; ///< One per URL.
    bool isRedlock = false;
    bool isProduction = false;
    bool isTraceForbidden = false;
    LockRules rules;
    Thresholds thresholds;
    SearchSettings search;   ///< Used only by the GUI. The CLI uses its own options.
    bool isRecorded = false; ///< Whether the GUI records this connection.
    Retention retention;
    QString color; ///< A color in the format "#rrggbb", or empty if unset.
    /// Lockscope has just started these servers, so a short uptime does not indicate a restart.
    bool isNewlyStarted = false;
    QStringList labels; ///< Endpoint labels that replace "A", "B", … Not saved.

    /// A flag that protects a server, and so must apply in all windows immediately.
    using SafetyFlag = bool Profile::*;
    static constexpr std::array<SafetyFlag, 2> safetyFlags{&Profile::isProduction, &Profile::isTraceForbidden};

    /// Returns whether every URL specifies a database. If not, every database that has keys is searched.
    bool hasExplicitDatabases() const;
    /// Returns the name, or a summary of the addresses if the name is empty.
    QString getTitle() const;
};

} // namespace lockscope
