#include "ui/common/Dialogs.h"

#include "core/base/Files.h"
#include "core/base/Tr.h"
#include "ui/common/Widgets.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QMessageBox>
#include <QRegularExpression>

namespace lockscope {

namespace {

QMessageBox* createWarningBox(QWidget* parent, const QString& title, const QString& text,
                              QMessageBox::StandardButton defaultButton)
{
    auto* box = new QMessageBox(QMessageBox::Warning, title, text, defaultButton, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setDefaultButton(defaultButton);
    return box;
}

} // namespace

void showErrorDialog(QWidget* parent, const QString& title, const QString& message)
{
    createWarningBox(parent, title, message, QMessageBox::Ok)->open();
}

QMessageBox* promptForConfirmation(QWidget* parent, const QString& title, const QString& question,
                                   const QString& acceptText, const std::function<void()>& callback)
{
    QMessageBox* box = createWarningBox(parent, title, question, QMessageBox::Cancel);
    QPushButton* button = box->addButton(acceptText, QMessageBox::AcceptRole);
    button->setObjectName("consentButton");
    QObject::connect(button, &QPushButton::clicked, parent, callback);
    box->open();
    return box;
}

QDialog* showFormDialog(QWidget* parent, const QString& title, const QList<std::pair<QString, QWidget*>>& fields,
                        const QString& note, const QString& acceptText, const std::function<void()>& callback)
{
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("form");
    dialog->setWindowTitle(title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    setRole(buttons->addButton(acceptText, QDialogButtonBox::AcceptRole), "primary");
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, parent, callback);

    auto* form = new QFormLayout;
    for (const auto& [label, field] : fields) {
        if (!label.isEmpty())
            field->setAccessibleName(label);
        label.isNull() ? form->addRow(field) : form->addRow(label, field);
    }
    auto* layout = new QVBoxLayout(dialog);
    layout->addLayout(form);
    layout->addWidget(createParagraphLabel(note, "muted"));
    layout->addWidget(buttons);
    dialog->setMinimumWidth(std::max(dialog->fontInfo().pixelSize() * 36, layout->totalMinimumSize().width()));
    dialog->resize(dialog->minimumWidth(), dialog->heightForWidth(dialog->minimumWidth()));
    dialog->open();
    return dialog;
}

void promptForFile(QWidget* parent, const FileRequest& request,
                   const std::function<void(const QString& path)>& callback)
{
    auto* dialog = new QFileDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(request.mode);
    if (!request.filters.isEmpty())
        dialog->setNameFilters(request.filters);
    if (request.mode == QFileDialog::AnyFile) {
        const auto applyDefaultSuffix = [dialog](const QString& filter) {
            static const QRegularExpression suffixPattern(R"(\*\.(\w+))");
            dialog->setDefaultSuffix(suffixPattern.match(filter).captured(1));
        };
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        applyDefaultSuffix(request.filters.value(0));
        QObject::connect(dialog, &QFileDialog::filterSelected, dialog, applyDefaultSuffix);
    }
    dialog->selectFile(request.initialPath);
    // While a path is typed, QFileDialog can keep a parent directory selected too, and then does not emit
    // fileSelected(). Use the longest selected path.
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, [callback](const QStringList& paths) {
        if (!paths.isEmpty())
            callback(std::ranges::max(paths, {}, &QString::size));
    });
    dialog->open();
}

void promptToSaveFile(QWidget* parent, const QString& suggestedName, const QStringList& filters,
                      const std::function<QByteArray(const QString& path)>& createContents)
{
    promptForFile(parent, {QFileDialog::AnyFile, filters, suggestedName},
                  [parent, createContents](const QString& path) {
                      if (const Result<void> writeResult = writeFile(path, createContents(path)))
                          showStatusInfo(parent, Tr::tr("Saved as %1").arg(path));
                      else
                          showErrorDialog(parent, Tr::tr("Not saved"), writeResult.error().message);
                  });
}

} // namespace lockscope
