#include "ui/connections/AllowWrites.h"

#include "core/base/Tr.h"
#include "core/deployment/Deployment.h"
#include "core/deployment/profiles/ProfileStore.h"
#include "core/deployment/profiles/SafetyFlagVerification.h"
#include "core/deployment/profiles/ServerIdentities.h"
#include "ui/common/Banner.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QVBoxLayout>

namespace lockscope {

void requireWriteAccess(Deployment& deployment, QWidget* parent, const std::function<void()>& callback)
{
    if (deployment.access() == Access::ReadWrite)
        return callback();
    if (const Result<void> readCheckResult = checkSafetyFlagsReadable(); !readCheckResult)
        return showErrorDialog(parent, Tr::tr("Allow writes"), readCheckResult.error().message);
    Profile profile = deployment.profile();
    profile.isProduction |= ProfileStore::openSaved().isProduction(profile);

    auto* dialog = new QDialog(parent);
    dialog->setObjectName("allowWritesDialog");
    dialog->setWindowTitle(Tr::tr("Allow writes"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setMinimumWidth(460);
    auto* layout = new QVBoxLayout(dialog);
    layout->setSpacing(12);

    auto* banner = new Banner;
    banner->showMessage(
        profile.isProduction ? Banner::Tone::Danger : Banner::Tone::Info,
        (profile.isProduction ? Tr::tr("Allow writes on %1? It is production.") : Tr::tr("Allow writes on %1?"))
            .arg(profile.getTitle()),
        profile.isProduction
            ? Tr::tr("Writes are turned off again after one release, or after %1.")
                  .arg(formatDuration(Deployment::writeAccessTimeout))
            : Tr::tr("You can then release locks and run scripts, until you turn writes off or connect again."));
    layout->addWidget(banner);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QPushButton* allowButton = buttons->button(QDialogButtonBox::Ok);
    allowButton->setObjectName("confirmWritesButton");
    allowButton->setText(Tr::tr("Allow writes"));
    setRole(allowButton, profile.isProduction ? "danger" : "primary");
    if (profile.isProduction) {
        auto* nameEdit = new QLineEdit;
        nameEdit->setObjectName("confirmName");
        nameEdit->setAccessibleName(Tr::tr("The connection's name"));
        layout->addWidget(createParagraphLabel(Tr::tr("Type its name, %1, to continue:").arg(profile.getTitle())));
        layout->addWidget(nameEdit);
        allowButton->setEnabled(false);
        QObject::connect(nameEdit, &QLineEdit::textChanged, allowButton,
                         [allowButton, title = profile.getTitle()](const QString& inputText) {
                             allowButton->setEnabled(inputText.trimmed().normalized(QString::NormalizationForm_C)
                                                     == title.normalized(QString::NormalizationForm_C));
                         });
    }
    layout->addWidget(buttons);

    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(&deployment, &QObject::destroyed, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, &deployment, [&deployment, parent, profile, allowButton, callback] {
        if (!allowButton->isEnabled())
            return;
        if (!profile.isProduction
            && (deployment.profile().isProduction
                || ProfileStore::openSaved().isProduction(profile))) // The flag was set while the dialog was open.
            return requireWriteAccess(deployment, parent, callback);
        deployment.setAccess(Access::ReadWrite);
        callback();
    });
    dialog->open();

    if (!needsSafetyFlagVerification(profile, &Profile::isProduction))
        return;
    allowButton->setEnabled(false);
    const auto onVerified = [&deployment, parent, dialog, allowButton, callback](const ServerSafetyFlags& safetyFlags) {
        if (safetyFlags.productionName.isEmpty() || !dialog->isVisible())
            return allowButton->setEnabled(true);
        Profile flaggedProfile = deployment.profile();
        flaggedProfile.isProduction = true;
        deployment.setProfile(flaggedProfile);
        dialog->reject();
        requireWriteAccess(deployment, parent, callback);
    };
    verifyServerSafetyFlagsWithRetry(deployment, &Profile::isProduction, {dialog, onVerified});
}

} // namespace lockscope
