#pragma once

#include "core/deployment/ConnectionDiagnostics.h"
#include "core/deployment/profiles/ProfileStore.h"

#include <QDialog>

class QListWidget;
class QListWidgetItem;
class QPlainTextEdit;
class QStackedWidget;

namespace lockscope {

class Banner;
class ProfileForm;

/// Edits the saved connections and one unsaved connection. Each form retains its edits while the dialog is open.
class ConnectionsDialog : public QDialog {
    Q_OBJECT

public:
    /// Selects `initialProfile`, which may be empty, saved or unsaved. `unreachableAddresses` are prefilled in the
    /// address map.
    ConnectionsDialog(const Profile& initialProfile, const QList<Address>& unreachableAddresses, QWidget* parent);

signals:
    void profileSelected(const lockscope::Profile& profile);
    /// Emitted when a profile is saved without connecting. `previousName` is empty for a new profile.
    void profileSaved(const lockscope::Profile& profile, const QString& previousName);

private:
    QPushButton* createButton(const char* name, const QString& text, void (ConnectionsDialog::*slot)());
    void createLayout();
    QListWidgetItem* addEntry(const Profile& profile);
    void addForm(QListWidgetItem* item, ProfileForm* form);
    void syncSafetyFlags();
    void showCurrentProfile();
    std::optional<Profile> getEditedProfile();
    bool storeProfile(const Profile& profile);
    void onPasswordsStored(const Result<void>& storeResult);

    void connectToProfile();
    void saveProfile();
    void testConnection();
    void onTestFinished(const QList<DiagnosticStep>& steps);
    void confirmRemoval();
    void removeProfile();

    ProfileStore m_store = ProfileStore::openSaved();
    QListWidget* m_profileList;
    QStackedWidget* m_formStack;
    Banner* m_banner;
    QPlainTextEdit* m_reportView;
    QPushButton* m_removeButton = nullptr;
    QHash<const QListWidgetItem*, Profile> m_storedProfiles; ///< The profile of the unsaved entry has an empty name.
    QHash<const QListWidgetItem*, ProfileForm*> m_formsByItem;
    std::unique_ptr<ConnectionDiagnostics> m_diagnostics;
};

} // namespace lockscope
