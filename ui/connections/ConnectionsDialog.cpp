#include "ui/connections/ConnectionsDialog.h"

#include "core/base/Tr.h"
#include "core/deployment/profiles/Keychain.h"
#include "core/deployment/profiles/ProfileWatcher.h"
#include "ui/common/Banner.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"
#include "ui/connections/PasswordPrompt.h"
#include "ui/connections/ProfileForm.h"
#include "ui/connections/Swatch.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QStackedWidget>
#include <QTimer>

namespace lockscope {
namespace {

void updateProfileItem(QListWidgetItem* item, const Profile& profile)
{
    item->setIcon(createSwatchIcon(profile.color));
    item->setText(profile.name.isEmpty() ? Tr::tr("New connection")
                  : profile.isProduction ? Tr::tr("%1 (production)").arg(profile.name)
                                         : profile.name);
}

} // namespace

ConnectionsDialog::ConnectionsDialog(const Profile& initialProfile, const QList<Address>& unreachableAddresses,
                                     QWidget* parent)
    : QDialog(parent)
    , m_profileList(new QListWidget)
    , m_formStack(new QStackedWidget)
    , m_banner(new Banner)
    , m_reportView(new QPlainTextEdit)
{
    setObjectName("connectionsDialog");
    setWindowTitle(Tr::tr("Connections"));
    setAttribute(Qt::WA_DeleteOnClose);
    createLayout();

    const auto profiles = m_store.load();
    QListWidgetItem* initialItem = addEntry({});
    for (const Profile& profile : profiles.value_or(QList<Profile>())) {
        if (QListWidgetItem* item = addEntry(profile); profile.name == initialProfile.name)
            initialItem = item;
    }
    addForm(initialItem, new ProfileForm(initialProfile, unreachableAddresses));
    connect(new ProfileWatcher(this), &ProfileWatcher::changed, this, &ConnectionsDialog::syncSafetyFlags);
    connect(m_profileList, &QListWidget::currentItemChanged, this, &ConnectionsDialog::showCurrentProfile);
    connect(m_profileList, &QListWidget::itemDoubleClicked, this, &ConnectionsDialog::connectToProfile);
    m_profileList->setCurrentItem(initialItem);
    m_formsByItem.value(initialItem)->currentWidget()->setFocus();
    if (!profiles)
        m_banner->showMessage(Banner::Tone::Danger, Tr::tr("The saved connections cannot be used."),
                              profiles.error().message);
}

QPushButton* ConnectionsDialog::createButton(const char* name, const QString& text, void (ConnectionsDialog::*slot)())
{
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    connect(button, &QPushButton::clicked, this, slot);
    return button;
}

void ConnectionsDialog::createLayout()
{
    m_profileList->setObjectName("connectionList");
    m_profileList->setAccessibleName(Tr::tr("Connections"));
    m_profileList->setFixedWidth(200);
    m_profileList->setSpacing(2);
    m_profileList->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_formStack->addWidget(createPlainLabel(Tr::tr("Waiting for the system keychain…"), "muted"));
    m_formStack->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_banner->setObjectName("connectionMessage");
    m_reportView->setObjectName("checkupReport");
    m_reportView->setAccessibleName(Tr::tr("Result of the test"));
    m_reportView->setReadOnly(true);
    m_reportView->setTabChangesFocus(true);
    m_reportView->setPlaceholderText(Tr::tr("Test tries each stage on each node, and writes nothing."));
    setRole(m_reportView, "code");

    m_removeButton = createButton("removeButton", Tr::tr("&Delete…"), &ConnectionsDialog::confirmRemoval);
    QPushButton* connectButton =
        createButton("connectButton", Tr::tr("&Connect"), &ConnectionsDialog::connectToProfile);
    setRole(connectButton, "primary");
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(createButton("testButton", Tr::tr("&Test"), &ConnectionsDialog::testConnection));
    buttons->addStretch();
    buttons->addWidget(createButton("closeButton", Tr::tr("Close"), &ConnectionsDialog::reject));
    buttons->addWidget(createButton("saveButton", Tr::tr("&Save"), &ConnectionsDialog::saveProfile));
    buttons->addWidget(connectButton);

    auto* leftLayout = new QVBoxLayout;
    leftLayout->addWidget(m_profileList);
    leftLayout->addWidget(m_removeButton);
    auto* rightLayout = new QVBoxLayout;
    rightLayout->addWidget(m_formStack);
    rightLayout->addWidget(m_banner);
    rightLayout->addWidget(m_reportView, 1);
    rightLayout->addLayout(buttons);
    auto* columnsLayout = new QHBoxLayout(this);
    columnsLayout->setSpacing(10);
    columnsLayout->addLayout(leftLayout);
    columnsLayout->addLayout(rightLayout, 1);
    connectButton->setDefault(true);
    resize(860, 600);
}

QListWidgetItem* ConnectionsDialog::addEntry(const Profile& profile)
{
    auto* item = new QListWidgetItem;
    updateProfileItem(item, profile);
    m_storedProfiles.insert(item, profile);
    m_profileList->insertItem(profile.name.isEmpty() ? 0 : m_profileList->count(), item);
    return item;
}

void ConnectionsDialog::addForm(QListWidgetItem* item, ProfileForm* form)
{
    m_formsByItem.insert(item, form);
    m_formStack->addWidget(form);
    if (const Profile storedProfile = m_storedProfiles.value(item); !storedProfile.name.isEmpty()) {
        for (const Profile::SafetyFlag flag : Profile::safetyFlags)
            form->setSafetyFlag(flag, storedProfile.*flag);
    }
    connect(form, &ProfileForm::urlsParsed, this, [this](const QString& errorMessage) {
        errorMessage.isEmpty() ? m_banner->hide() : m_banner->showMessage(Banner::Tone::Danger, errorMessage);
    });
    connect(form, &ProfileForm::textImported, this, [this](const QString& summary, const QString& notices) {
        if (!summary.isEmpty() || !notices.isEmpty())
            m_banner->showMessage(Banner::Tone::Info, summary.isEmpty() ? Tr::tr("Read the URL.") : summary, notices);
        // A window's minimum size ignores wrapped lines. The resize is deferred until the new fields are laid out.
        QTimer::singleShot(0, this,
                           [this] { resize(width(), std::max(height(), layout()->minimumHeightForWidth(width()))); });
    });

    // The form is created after the buttons, so by default it would follow them in the tab order.
    QWidget* previous = m_profileList;
    QList<QWidget*> focusChain;
    for (QWidget* widget = nextInFocusChain(); widget != this; widget = widget->nextInFocusChain()) {
        if (form->isAncestorOf(widget) && !widget->focusProxy() && (widget->focusPolicy() & Qt::TabFocus) != 0)
            focusChain.append(widget);
    }
    for (QWidget* widget : std::as_const(focusChain))
        setTabOrder(std::exchange(previous, widget), widget);
}

/// Reloads the safety flags, so that a flag set by another window is cleared only by a click in this dialog.
void ConnectionsDialog::syncSafetyFlags()
{
    for (int row = 0; row < m_profileList->count(); ++row) {
        QListWidgetItem* item = m_profileList->item(row);
        Profile& storedProfile = m_storedProfiles[item];
        for (const Profile::SafetyFlag flag : Profile::safetyFlags) {
            const bool isSet = m_store.hasSafetyFlag(storedProfile, flag);
            if (std::exchange(storedProfile.*flag, isSet) == isSet)
                continue;
            updateProfileItem(item, storedProfile);
            if (ProfileForm* form = m_formsByItem.value(item))
                form->setSafetyFlag(flag, isSet);
        }
    }
}

void ConnectionsDialog::showCurrentProfile()
{
    m_diagnostics.reset();
    m_reportView->clear();
    m_banner->hide();
    QListWidgetItem* item = m_profileList->currentItem();
    m_removeButton->setEnabled(!m_storedProfiles.value(item).name.isEmpty());
    if (ProfileForm* form = m_formsByItem.value(item))
        return m_formStack->setCurrentWidget(form);

    m_formStack->setCurrentIndex(0);
    fetchPasswords(m_storedProfiles.value(item),
                   {this, [this, item](const Profile& profile) {
                        if (item != m_profileList->currentItem() || m_formsByItem.contains(item))
                            return;
                        addForm(item, new ProfileForm(profile));
                        showCurrentProfile();
                    }});
}

/// Returns nullopt if the form is not loaded, or if it is invalid, in which case the banner shows the error.
std::optional<Profile> ConnectionsDialog::getEditedProfile()
{
    syncSafetyFlags();
    const ProfileForm* form = m_formsByItem.value(m_profileList->currentItem());
    if (!form)
        return std::nullopt;
    const auto profile = form->buildProfile();
    if (profile)
        return *profile;
    m_banner->showMessage(Banner::Tone::Danger, profile.error().message);
    return std::nullopt;
}

bool ConnectionsDialog::storeProfile(const Profile& profile)
{
    QListWidgetItem* item = m_profileList->currentItem();
    const QString previousName = m_storedProfiles.value(item).name;
    if (const auto storeResult = m_store.save(profile, previousName); !storeResult) {
        m_banner->showMessage(Banner::Tone::Danger, Tr::tr("Not saved."), storeResult.error().message);
        return false;
    }
    m_storedProfiles.insert(item, profile);
    updateProfileItem(item, profile);
    m_removeButton->setEnabled(true);
    if (previousName.isEmpty())
        addEntry({});

    storePasswords(profile, {this, &ConnectionsDialog::onPasswordsStored}, previousName);
    return true;
}

void ConnectionsDialog::onPasswordsStored(const Result<void>& storeResult)
{
    if (storeResult)
        return m_banner->showMessage(Banner::Tone::Good, Tr::tr("Saved."));
    m_banner->showMessage(
        Banner::Tone::Warning, Tr::tr("Saved without its password."),
        Tr::tr("The system keychain did not store it (%1), so Lockscope will ask for it once in each run.")
            .arg(storeResult.error().message));
}

void ConnectionsDialog::connectToProfile()
{
    const auto profile = getEditedProfile();
    if (!profile || (!profile->name.isEmpty() && !storeProfile(*profile)))
        return;
    accept();
    emit profileSelected(*profile);
}

void ConnectionsDialog::saveProfile()
{
    const QString previousName = m_storedProfiles.value(m_profileList->currentItem()).name;
    if (const auto profile = getEditedProfile(); profile && storeProfile(*profile))
        emit profileSaved(*profile, previousName);
}

void ConnectionsDialog::testConnection()
{
    const auto profile = getEditedProfile();
    if (!profile)
        return;
    const Callback<Profile> startDiagnostics(this, [this](const Profile& completedProfile) {
        m_reportView->clear();
        m_banner->showMessage(Banner::Tone::Info, Tr::tr("Testing…"));
        m_diagnostics = std::make_unique<ConnectionDiagnostics>(
            completedProfile, Callback<QList<DiagnosticStep>>(this, &ConnectionsDialog::onTestFinished));
    });
    if (std::ranges::any_of(profile->endpoints, &Endpoint::isPasswordMissing))
        promptForPasswords(*profile, this, startDiagnostics);
    else
        startDiagnostics(*profile);
}

void ConnectionsDialog::onTestFinished(const QList<DiagnosticStep>& steps)
{
    m_diagnostics.reset();
    m_reportView->setPlainText(formatDiagnostics(steps));
    switch (getWorstOutcome(steps)) {
    case DiagnosticStep::Outcome::Passed:
        return m_banner->showMessage(Banner::Tone::Good, Tr::tr("Every stage passed."));
    case DiagnosticStep::Outcome::Warning:
        return m_banner->showMessage(Banner::Tone::Warning, Tr::tr("It works, with limits."));
    case DiagnosticStep::Outcome::Failed:
        return m_banner->showMessage(Banner::Tone::Danger, Tr::tr("A stage failed."));
    }
}

void ConnectionsDialog::confirmRemoval()
{
    promptForConfirmation(this, Tr::tr("Delete connection"),
                          Tr::tr("Delete %1, with its patterns and its password? The server is not modified.")
                              .arg(m_storedProfiles.value(m_profileList->currentItem()).name),
                          Tr::tr("Delete"), [this] { removeProfile(); });
}

void ConnectionsDialog::removeProfile()
{
    QListWidgetItem* item = m_profileList->currentItem();
    const QString name = m_storedProfiles.value(item).name;
    if (const auto removeResult = m_store.remove(name); !removeResult)
        return m_banner->showMessage(Banner::Tone::Danger, Tr::tr("Not deleted."), removeResult.error().message);
    deletePasswords(name);
    m_profileList->setCurrentRow(0);
    m_storedProfiles.remove(item);
    delete m_formsByItem.take(item);
    delete item;
}

} // namespace lockscope
