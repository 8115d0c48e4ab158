#include "ui/release/WakeDialog.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/deployment/Deployment.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/release/LockName.h"
#include "core/locks/release/PlanFormatting.h"
#include "ui/common/Widgets.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>

namespace lockscope {

WakeDialog::WakeDialog(const Deployment& deployment, const LockId& initialId, const QByteArray& format, QWidget* parent)
    : QDialog(parent)
{
    setObjectName("wakeDialog");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(getRemedyTitle(Remedy::Kind::Wake));
    connect(&deployment, &QObject::destroyed, this, &QDialog::reject);

    auto* keyEdit = new QLineEdit(toDisplayText(initialId.key));
    keyEdit->setObjectName("wakeKey");
    auto* libraryComboBox = new QComboBox;
    libraryComboBox->setObjectName("wakeFormat");
    for (const FormatChoice& choice : getWakeableFormats())
        libraryComboBox->addItem(choice.title, choice.id);
    libraryComboBox->setCurrentIndex(std::max(0, libraryComboBox->findData(format)));
    auto* serverComboBox = new QComboBox;
    serverComboBox->setObjectName("wakeServer");
    for (int index = 0; index < deployment.keyspaces().size(); index += deployment.getLockSetSize()) {
        const Endpoint& endpoint = deployment.keyspaces().at(index)->endpoint();
        serverComboBox->addItem(formatNodeName(endpoint.formatAddress(), endpoint.database), index);
    }
    serverComboBox->setCurrentIndex(std::max(0, serverComboBox->findData(initialId.keyspace)));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* continueButton = buttons->addButton(Tr::tr("Continue…"), QDialogButtonBox::AcceptRole);
    continueButton->setEnabled(!initialId.key.isEmpty());
    connect(keyEdit, &QLineEdit::textChanged, continueButton,
            [continueButton](const QString& text) { continueButton->setEnabled(!text.trimmed().isEmpty()); });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* form = new QFormLayout(this);
    form->addRow(createParagraphLabel(
        Tr::tr("Deleting a lock manually publishes no notification, so its waiters may still be blocked.")));
    form->addRow(Tr::tr("&Key"), keyEdit);
    form->addRow(Tr::tr("&Library"), libraryComboBox);
    form->addRow(Tr::tr("&Server"), serverComboBox);
    form->setRowVisible(serverComboBox,
                        serverComboBox->count() > 1 || deployment.keyspaces().first()->endpoint().database != 0);
    form->addRow(buttons);
    setMinimumWidth(480);

    connect(this, &QDialog::accepted, this, [=, this] {
        emit lockSelected({fromDisplayText(keyEdit->text().trimmed()), serverComboBox->currentData().toInt()},
                          libraryComboBox->currentData().toByteArray());
    });
}

} // namespace lockscope
