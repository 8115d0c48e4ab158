#pragma once

#include "core/deployment/profiles/ProfileDraft.h"

#include <QTabWidget>

class QCheckBox;
class QFormLayout;
class QLineEdit;

namespace lockscope {

class PlaceholderForm;
class UrlEdit;

/// The form for one connection. Each field writes directly to `m_draft`.
class ProfileForm : public QTabWidget {
    Q_OBJECT

public:
    /// `unreachableAddresses` are prefilled in the address map.
    explicit ProfileForm(const Profile& initialProfile, const QList<Address>& unreachableAddresses = {});

    Result<Profile> buildProfile() const { return m_draft.toProfile(); }
    void setSafetyFlag(Profile::SafetyFlag flag, bool isSet);

signals:
    void draftReplaced();
    /// Emitted after pasted or typed text is parsed. `errorMessage` is empty on success.
    void urlsParsed(const QString& errorMessage);
    /// `summary` describes the imported settings and `notices` the ignored ones. Both are empty if there is nothing to
    /// report.
    void textImported(const QString& summary, const QString& notices);

private:
    QFormLayout* addPage(const QString& title);
    void addServerPage();
    void addTlsPage();
    void addNetworkPage(const QList<Address>& unreachableAddresses);
    QWidget* createUrlsField();
    void importUrls();
    void promptForImportFile();
    void importFile(const QString& path);
    void updateFromDraft(const Result<void>& importResult);

    QLineEdit* createTextField(const char* name, QString& value, const QString& placeholder);
    QLineEdit* createBytesField(const char* name, QByteArray& value, const QString& placeholder);
    QLineEdit* createFileField(const char* name, QString& path, const QString& placeholder);
    QCheckBox* createFlagField(const char* name, bool& value, const QString& text);
    QWidget* createSecondsField(const char* name, Millis& value);
    QWidget* createColorField();

    ProfileDraft m_draft;
    UrlEdit* m_urlEdit;
    PlaceholderForm* m_placeholderForm = nullptr;
};

} // namespace lockscope
