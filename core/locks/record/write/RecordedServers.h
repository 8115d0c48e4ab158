#pragma once

#include "core/deployment/Profile.h"
#include "core/locks/record/format/Frames.h"

namespace lockscope {

/// Identifies the servers of a recording by address. A run id is unsuitable, since it changes at each restart.
class RecordedServers {
public:
    /// Creates a value that matches every recording.
    RecordedServers() = default;
    explicit RecordedServers(const Profile& profile);

    const QString& title() const { return m_title; }
    /// Returns the value of RecordingMetadata::serverNames: the names of the endpoints and of `nodeAddresses`.
    QStringList listServerNames(const QStringList& nodeAddresses) const;

    /// Whether each endpoint has a name among `serverNames`.
    bool matchesNames(const QStringList& serverNames) const;
    /// Compares the frame's server names or, if it has none as in version 1, the DeploymentSummary in its body.
    bool matchesKeyframe(const Frame& keyframe) const;
    /// Compares the first keyframe of the file at `path`. Returns true if there is none.
    bool matchesFile(const QString& path) const;

private:
    QList<Endpoint> m_endpoints;
    QString m_title;
    bool m_isNamed = false;
};

} // namespace lockscope
