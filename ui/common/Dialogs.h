#pragma once

#include <QFileDialog>

#include <functional>

class QMessageBox;

/// Common dialogs. All are non-blocking, delete themselves when closed, and show plain text only.
namespace lockscope {

void showErrorDialog(QWidget* parent, const QString& title, const QString& message);

/// Calls `callback` if the user clicks the button labeled `acceptText`. Enter cancels. Returns the open message box.
QMessageBox* promptForConfirmation(QWidget* parent, const QString& title, const QString& question,
                                   const QString& acceptText, const std::function<void()>& callback);

/// Shows labeled `fields` above `note`. A field with a null label spans the full width. Calls `callback` if the user
/// clicks the button labeled `acceptText`.
QDialog* showFormDialog(QWidget* parent, const QString& title, const QList<std::pair<QString, QWidget*>>& fields,
                        const QString& note, const QString& acceptText, const std::function<void()>& callback);

/// Options for a file dialog.
struct FileRequest {
    /// AnyFile opens a save dialog.
    QFileDialog::FileMode mode = QFileDialog::ExistingFile;
    /// Name filters such as "CSV (*.csv)". In a save dialog, the selected filter sets the default suffix.
    QStringList filters;
    /// The initially selected file name or path.
    QString initialPath;
};

void promptForFile(QWidget* parent, const FileRequest& request,
                   const std::function<void(const QString& path)>& callback);

/// Prompts for a path, writes the result of `createContents` for that path, and reports success or the error.
void promptToSaveFile(QWidget* parent, const QString& suggestedName, const QStringList& filters,
                      const std::function<QByteArray(const QString& path)>& createContents);

} // namespace lockscope
