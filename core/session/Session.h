#pragma once

#include "core/deployment/Profile.h"
#include "core/deployment/profiles/ServerSafetyFlags.h"
#include "core/locks/alert/Alert.h"

#include <QObject>

#include <memory>

namespace lockscope {

class AlertLog;
class RecordingController;
class Deployment;
class Inspector;
class AlertMonitor;
class Sandbox;

namespace trace {
class Tracer;
}

/// The window's current connection: one of the user's deployments, or the sandbox.
class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(QObject* parent = nullptr);
    ~Session() override;

    /// Connects read-only. If `profile` names the current servers with another name or other settings, the locks keep
    /// their history.
    void open(const Profile& profile);
    /// Starts the sandbox unless it is running, and connects to it with write access.
    void openSandbox();

    /// Returns null before the first connection, while the sandbox starts, and if it failed to start.
    Deployment* deployment() const { return m_deployment.get(); }
    /// Tracks the locks of deployment(). Null if deployment() is null.
    Inspector* inspector() const { return m_inspector.get(); }
    /// Null if deployment() is null.
    AlertMonitor* alertMonitor() const { return m_alertMonitor.get(); }
    trace::Tracer& tracer() { return *m_tracer; }
    RecordingController& recordingController() { return *m_recordingController; }
    AlertLog& alertLog() { return *m_alertLog; }
    /// Returns null unless the current connection is the sandbox.
    Sandbox* sandbox() const { return m_sandbox.get(); }
    /// The reason why the sandbox failed to start, or empty.
    const QString& sandboxError() const { return m_sandboxError; }

    /// Returns the display name of the connection, in the current UI language.
    QString getTitle() const;

    /// The open profile, including the user's later edits.
    const Profile& profile() const { return m_profile; }
    void setRules(const LockRules& rules);
    void setThresholds(const Thresholds& thresholds);
    void setSearch(const SearchSettings& search);
    void setMutes(const QList<MuteRule>& mutes);
    void setRecording(bool isEnabled, const Retention& retention);

    /// Reloads the user's format files, and restarts the search.
    void restartSearch();
    /// The errors of the format files that failed to load.
    const QStringList& formatErrors() const { return m_formatErrors; }

signals:
    /// The previous deployment is destroyed after this signal is delivered.
    void deploymentChanged();
    /// Emitted when the name, search settings, rules, thresholds or recording settings change. A saved profile must
    /// then be saved again.
    void profileEdited();
    /// The production flag of the saved profile has changed. Setting it has made the connection read-only.
    void productionChanged();
    /// Forwards the alerts of the AlertMonitor, and recorder errors.
    void alertsRaised(const QList<lockscope::Alert>& alerts);

private:
    void applyProfile(const Profile& profile);
    void cachePasswordsIfConnected();
    void refreshSafetyFlags();
    void applySafetyFlags();
    void replaceDeployment(std::unique_ptr<Deployment> deployment);

    Profile m_profile;
    ServerSafetyFlags m_serverSafetyFlags;
    std::unique_ptr<QObject> m_safetyFlagsRequest; ///< The context of the latest findServerSafetyFlags().
    QString m_sandboxError;
    QStringList m_formatErrors;
    std::unique_ptr<Sandbox> m_sandbox;
    std::unique_ptr<Deployment> m_deployment;
    std::unique_ptr<Inspector> m_inspector;
    std::unique_ptr<AlertMonitor> m_alertMonitor;
    std::unique_ptr<trace::Tracer> m_tracer;
    std::unique_ptr<RecordingController> m_recordingController;
    std::unique_ptr<AlertLog> m_alertLog;
};

} // namespace lockscope
