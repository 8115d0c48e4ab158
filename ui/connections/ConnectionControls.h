#pragma once

#include "core/deployment/Profile.h"

#include <QAction>
#include <QPointer>
#include <QPushButton>

class QDialog;
class QLabel;

namespace lockscope {

class Session;
struct ConnectionError;

/// The main window's controls for selecting a connection and enabling writes on it.
class ConnectionControls : public QObject {
    Q_OBJECT

public:
    ConnectionControls(Session& session, QWidget* window);

    /// The button at the left of the top bar that names the current connection and opens the connection menu.
    QWidget* selectorButton() const { return m_selectorButton; }
    /// The widget at the right of the top bar that shows the production flag and the access mode.
    QWidget* accessIndicator() const { return m_accessIndicator; }
    /// Returns the actions for the menu bar.
    QList<QAction*> getActions() const { return {m_newAction, m_editAction, m_sandboxAction, m_allowWritesAction}; }
    /// If `isInUse` is false, the current screen does not use the connection, and the top bar does not show its name.
    void setInUse(bool isInUse);

    /// Opens the last connection, or the sandbox if there is none.
    void reopenLastConnection();
    /// Opens ConnectionsDialog with the current connection selected.
    void editCurrentConnection();
    /// Opens ConnectionsDialog with a new connection selected.
    void promptForConnection() { openConnectionsDialog({}); }
    /// Opens `profile`, with passwords from the keychain or a prompt. A saved connection is identified by its URLs.
    void open(const Profile& profile);

signals:
    void newWindowRequested(const lockscope::Profile& profile);

private:
    void populateMenu();
    void openConnectionsDialog(const Profile& initialProfile);
    void toggleWriteAccess();
    void onDeploymentChanged();
    void trackDeployment();
    void promptForSshRetry(const QString& sshHost, const ConnectionError& error);
    void saveEdits();
    void saveAsLastConnection();
    void updateWidgets();

    Session& m_session;
    QWidget* m_window;
    QPushButton* m_selectorButton;
    QWidget* m_accessIndicator;
    QLabel* m_productionLabel;
    QPushButton* m_accessButton;
    QAction* m_newAction;
    QAction* m_editAction;
    QAction* m_sandboxAction;
    QAction* m_allowWritesAction;
    Profile m_originalProfile; ///< The profile as it was opened or last saved.
    bool m_isInUse = true;
    QPointer<QDialog> m_passwordDialog;
    std::unique_ptr<QObject> m_deploymentContext; ///< Receiver context for signals related to the current deployment.
    /// Callback context of the pending keychain request. Deleting it discards a stale result.
    std::unique_ptr<QObject> m_keychainContext;
};

} // namespace lockscope
