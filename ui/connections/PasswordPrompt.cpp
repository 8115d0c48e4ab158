#include "ui/connections/PasswordPrompt.h"

#include "core/base/Tr.h"
#include "ui/common/Widgets.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>

namespace lockscope {

QDialog* promptForPasswords(const Profile& profile, QWidget* parent, const Callback<Profile>& callback)
{
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("passwordDialog");
    dialog->setWindowTitle(Tr::tr("Password"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setMinimumWidth(440);
    auto* form = new QFormLayout(dialog);
    form->addRow(
        createParagraphLabel(Tr::tr("%1 needs a password. Lockscope keeps passwords only in the system keychain, "
                                    "and found none there.")
                                 .arg(profile.getTitle())));

    QList<QLineEdit*> fields;
    QLineEdit* sentinelField = nullptr;
    for (const Endpoint& endpoint : profile.endpoints) {
        if (!endpoint.isPasswordMissing)
            continue;
        auto* field = new QLineEdit;
        field->setObjectName("password");
        field->setAccessibleName(Tr::tr("Password for %1").arg(endpoint.formatAddress()));
        field->setEchoMode(QLineEdit::Password);
        if (!fields.isEmpty())
            field->setPlaceholderText(Tr::tr("Same as the first password"));
        form->addRow(createPlainLabel(endpoint.formatAddress()), field);
        fields.append(field);
        if (!sentinelField && !endpoint.sentinel.masterName.isEmpty()) {
            sentinelField = new QLineEdit(QString::fromUtf8(endpoint.sentinel.password));
            sentinelField->setEchoMode(QLineEdit::Password);
            sentinelField->setPlaceholderText(Tr::tr("Only if the Sentinels have their own"));
            form->addRow(Tr::tr("Sentinel &password"), sentinelField);
        }
    }

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(Tr::tr("Connect"));
    setRole(buttons->button(QDialogButtonBox::Ok), "primary");
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, dialog, [profile, fields, sentinelField, callback] {
        Profile completedProfile = profile;
        auto field = fields.begin();
        for (Endpoint& endpoint : completedProfile.endpoints) {
            if (!std::exchange(endpoint.isPasswordMissing, false))
                continue;
            const QString inputText = (*field++)->text();
            endpoint.password = (inputText.isEmpty() ? fields.first()->text() : inputText).toUtf8();
            if (!endpoint.sentinel.masterName.isEmpty())
                endpoint.sentinel.password = sentinelField->text().toUtf8();
        }
        callback.post(completedProfile);
    });
    dialog->open();
    return dialog;
}

} // namespace lockscope
