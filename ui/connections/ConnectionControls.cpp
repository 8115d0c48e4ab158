#include "ui/connections/ConnectionControls.h"

#include "core/base/Tr.h"
#include "core/deployment/profiles/Keychain.h"
#include "core/redis/SshLoginLimiter.h"
#include "core/session/Session.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"
#include "ui/connections/AllowWrites.h"
#include "ui/connections/ConnectionsDialog.h"
#include "ui/connections/PasswordPrompt.h"
#include "ui/connections/Swatch.h"

#include <QHBoxLayout>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QSet>
#include <QStyleOptionButton>
#include <QStylePainter>

namespace lockscope {
namespace {

/// Qt 6.4 ignores the padding of a button that has a menu and a styled menu indicator, so this draws the label as if
/// there were no menu.
class PaddedMenuButton : public QPushButton {
public:
    using QPushButton::QPushButton;

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QStylePainter painter(this);
        QStyleOptionButton option;
        initStyleOption(&option);
        painter.drawControl(QStyle::CE_PushButtonBevel, option);
        option.features.setFlag(QStyleOptionButton::HasMenu, false);
        option.rect = style()->subElementRect(QStyle::SE_PushButtonContents, &option, this);
        painter.drawControl(QStyle::CE_PushButtonLabel, option);
    }
};

} // namespace

ConnectionControls::ConnectionControls(Session& session, QWidget* window)
    : QObject(window)
    , m_session(session)
    , m_window(window)
    , m_selectorButton(new PaddedMenuButton(window))
    , m_accessIndicator(new QWidget(window))
    , m_productionLabel(createPlainLabel(Tr::tr("PRODUCTION"), "production"))
    , m_accessButton(new QPushButton)
    , m_newAction(createAction("newConnection", Tr::tr("Co&nnect…"), this, Qt::CTRL | Qt::Key_K))
    , m_editAction(
          createAction("editConnection", Tr::tr("&Edit this connection…"), this, Qt::CTRL | Qt::SHIFT | Qt::Key_K))
    , m_sandboxAction(createAction("openSandbox", Tr::tr("&Sandbox"), this))
    , m_allowWritesAction(createAction("allowWrites", Tr::tr("Allow &writes"), this, Qt::CTRL | Qt::SHIFT | Qt::Key_W))
{
    m_selectorButton->setObjectName("connectionChooser");
    m_selectorButton->setAccessibleName(Tr::tr("Connection"));
    m_selectorButton->setMinimumWidth(110);
    m_selectorButton->setMenu(new QMenu(m_selectorButton));
    m_productionLabel->setObjectName("productionMark");
    m_accessButton->setObjectName("accessButton");
    m_allowWritesAction->setCheckable(true);

    auto* rowLayout = new QHBoxLayout(m_accessIndicator);
    rowLayout->setContentsMargins({});
    rowLayout->addWidget(m_productionLabel, 0, Qt::AlignVCenter);
    rowLayout->addWidget(m_accessButton);

    connect(m_selectorButton->menu(), &QMenu::aboutToShow, this, &ConnectionControls::populateMenu);
    connect(m_newAction, &QAction::triggered, this, &ConnectionControls::promptForConnection);
    connect(m_editAction, &QAction::triggered, this, &ConnectionControls::editCurrentConnection);
    connect(m_sandboxAction, &QAction::triggered, this, [this] {
        m_keychainContext.reset();
        m_session.openSandbox();
    });
    connect(m_allowWritesAction, &QAction::triggered, this, &ConnectionControls::toggleWriteAccess);
    connect(m_accessButton, &QPushButton::clicked, m_allowWritesAction, &QAction::trigger);
    connect(&session, &Session::deploymentChanged, this, &ConnectionControls::onDeploymentChanged);
    connect(&session, &Session::profileEdited, this, &ConnectionControls::saveEdits);
    connect(&session, &Session::profileEdited, this, &ConnectionControls::updateWidgets);
    connect(&session, &Session::productionChanged, this, &ConnectionControls::updateWidgets);
    trackDeployment();
}

void ConnectionControls::setInUse(bool isInUse)
{
    m_isInUse = isInUse;
    updateWidgets();
}

void ConnectionControls::reopenLastConnection()
{
    const auto lastProfiles = ProfileStore::openLastUsed().load();
    if (!lastProfiles)
        showErrorDialog(m_window, Tr::tr("The last connection was not reopened"), lastProfiles.error().message);
    if (!lastProfiles || lastProfiles->isEmpty())
        return m_session.openSandbox();
    if (lastProfiles->first().name.isEmpty())
        return open(lastProfiles->first());

    // Reload the saved profile, because it may since have been flagged as production or deleted.
    const auto savedProfiles = ProfileStore::openSaved().load();
    if (!savedProfiles)
        showErrorDialog(m_window, Tr::tr("The last connection was not reopened"), savedProfiles.error().message);
    for (const Profile& profile : savedProfiles.value_or(QList<Profile>())) {
        if (profile.name == lastProfiles->first().name)
            return open(profile);
    }
    m_session.openSandbox();
}

void ConnectionControls::editCurrentConnection()
{
    openConnectionsDialog(m_session.sandbox() ? Profile() : m_session.profile());
}

void ConnectionControls::populateMenu()
{
    QMenu* menu = m_selectorButton->menu();
    menu->clear();
    qDeleteAll(menu->findChildren<QMenu*>());
    menu->addActions({m_newAction, m_editAction});
    menu->addSeparator();

    const auto profiles = ProfileStore::openSaved().load();
    if (!profiles)
        menu->addAction(Tr::tr("The saved connections cannot be read…"), m_newAction, &QAction::trigger);
    auto* newWindowMenu = new QMenu(Tr::tr("Open in a new &window"), menu);
    newWindowMenu->setObjectName("newWindowMenu");
    for (const Profile& profile : profiles.value_or(QList<Profile>())) {
        const QString text = profile.isProduction ? Tr::tr("%1 (production)").arg(profile.name) : profile.name;
        menu->addAction(createSwatchIcon(profile.color), escapeMnemonics(text), this,
                        [this, profile] { open(profile); });
        newWindowMenu->addAction(createSwatchIcon(profile.color), escapeMnemonics(text), this,
                                 [this, profile] { emit newWindowRequested(profile); });
    }
    if (!newWindowMenu->isEmpty())
        menu->addMenu(newWindowMenu);
    menu->addSeparator();
    menu->addAction(m_sandboxAction);

    if (!m_session.sandbox() || !m_session.deployment())
        return;
    QMenu* urlMenu = menu->addMenu(Tr::tr("&Copy URL"));
    urlMenu->setObjectName("copyUrlMenu");
    for (const Keyspace* keyspace : m_session.deployment()->keyspaces()) {
        const QString label = m_session.deployment()->getNodeLabel(keyspace->masters().first());
        urlMenu->addAction(Tr::tr("Node %1, %2").arg(label, keyspace->endpoint().formatAddress()), this,
                           [this, url = keyspace->endpoint().toUrlWithPassword()] { copyToClipboard(m_window, url); });
    }
}

void ConnectionControls::openConnectionsDialog(const Profile& initialProfile)
{
    QList<Address> unreachableAddresses;
    if (!initialProfile.endpoints.isEmpty()) {
        for (const Keyspace* keyspace : m_session.deployment()->keyspaces())
            unreachableAddresses += keyspace->getUnreachableAddresses();
    }
    auto* dialog = new ConnectionsDialog(initialProfile, unreachableAddresses, m_window);
    connect(dialog, &ConnectionsDialog::profileSelected, this, &ConnectionControls::open);
    connect(dialog, &ConnectionsDialog::profileSaved, this,
            [this](const Profile& profile, const QString& previousName) {
                // Reopen the current connection so that edits, especially the production flag, take effect immediately.
                const Profile& currentProfile = m_session.profile();
                const bool isCurrent = previousName.isEmpty() ? currentProfile.name.isEmpty()
                                                                    && currentProfile.endpoints == profile.endpoints
                                                              : currentProfile.name == previousName;
                if (isCurrent && !m_session.sandbox())
                    open(profile);
            });
    dialog->open();
}

void ConnectionControls::open(const Profile& profile)
{
    m_keychainContext = std::make_unique<QObject>();
    const auto onFetched = [this](const Profile& fetchedProfile) {
        m_originalProfile = fetchedProfile;
        m_session.open(fetchedProfile);
    };
    fetchPasswords(ProfileStore::openSaved().matchSavedProfile(profile), {m_keychainContext.get(), onFetched});
}

void ConnectionControls::toggleWriteAccess()
{
    Deployment* deployment = m_session.deployment();
    if (deployment->access() == Access::ReadWrite)
        deployment->setAccess(Access::ReadOnly);
    else
        requireWriteAccess(*deployment, m_window, [] { });
    updateWidgets();
}

void ConnectionControls::onDeploymentChanged()
{
    if (m_passwordDialog)
        m_passwordDialog->reject();
    trackDeployment();
    saveAsLastConnection();

    if (std::ranges::any_of(m_session.profile().endpoints, &Endpoint::isPasswordMissing))
        m_passwordDialog = promptForPasswords(m_session.profile(), m_window, {this, &ConnectionControls::open});
}

void ConnectionControls::trackDeployment()
{
    m_deploymentContext = std::make_unique<QObject>();
    m_originalProfile = m_session.profile();
    updateWidgets();
    const Deployment* deployment = m_session.deployment();
    if (!deployment)
        return;
    connect(deployment, &Deployment::accessChanged, this, &ConnectionControls::updateWidgets);
    connect(deployment, &Deployment::topologyChanged, this, &ConnectionControls::updateWidgets);

    QSet<QString> sshHosts;
    for (const Endpoint& endpoint : deployment->profile().endpoints)
        sshHosts.insert(endpoint.sshHost);
    for (const QString& sshHost : std::as_const(sshHosts)) {
        if (const auto loginLimiter = SshLoginLimiter::getForHost(sshHost)) {
            connect(loginLimiter.get(), &SshLoginLimiter::loginRejected, m_deploymentContext.get(),
                    [this, sshHost](const ConnectionError& error) { promptForSshRetry(sshHost, error); });
        }
    }
}

void ConnectionControls::promptForSshRetry(const QString& sshHost, const ConnectionError& error)
{
    QMessageBox* box = promptForConfirmation(
        m_window, Tr::tr("SSH login failed"), Tr::tr("Not connected: %1").arg(error.cause) + "\n\n" + error.advice,
        Tr::tr("Try again"), [sshHost] { SshLoginLimiter::getForHost(sshHost)->allowRetry(); });
    connect(m_deploymentContext.get(), &QObject::destroyed, box, &QDialog::reject);
}

void ConnectionControls::saveEdits()
{
    saveAsLastConnection();
    const Profile& editedProfile = m_session.profile();
    const Profile originalProfile = std::exchange(m_originalProfile, editedProfile);
    if (m_session.sandbox() || editedProfile.name.isEmpty() || editedProfile.name != originalProfile.name)
        return;
    if (const Result<void> saveResult = ProfileStore::openSaved().saveEdits(originalProfile, editedProfile);
        !saveResult)
        showErrorDialog(m_window, Tr::tr("Not saved"), saveResult.error().message);
}

void ConnectionControls::saveAsLastConnection()
{
    const QList<Profile> profiles = m_session.sandbox() ? QList<Profile>() : QList{m_session.profile()};
    if (const Result<void> saveResult = ProfileStore::openLastUsed().replaceAll(profiles); !saveResult)
        showStatusError(m_window, saveResult.error().message);
}

void ConnectionControls::updateWidgets()
{
    const Deployment* deployment = m_session.deployment();
    const Profile& profile = m_session.profile();
    QString title = m_selectorButton->fontMetrics().elidedText(m_session.getTitle(), Qt::ElideMiddle, 220);
    if (profile.isRedlock)
        title = Tr::tr("%1 · Redlock set of %2").arg(title, QString::number(profile.endpoints.size()));
    m_selectorButton->setText(escapeMnemonics(m_isInUse ? title : Tr::tr("Private servers")));
    m_selectorButton->setIcon(createSwatchIcon(m_isInUse ? profile.color : QString()));
    m_selectorButton->setEnabled(m_isInUse);
    m_accessIndicator->setVisible(m_isInUse);
    QStringList urls;
    for (const Endpoint& endpoint : profile.endpoints)
        urls.append(endpoint.toUrl());
    for (const Keyspace* keyspace : deployment ? deployment->keyspaces() : QList<Keyspace*>()) {
        if (const QStringList& recipients = keyspace->passwordRecipients(); !recipients.isEmpty())
            urls.append(Tr::tr("The password also goes to %1.").arg(recipients.join(", ")));
    }
    urls.removeDuplicates();
    m_selectorButton->setToolTip(m_isInUse ? formatPlainToolTip(urls.join(u'\n')) : QString());

    const bool canWrite = deployment && deployment->access() == Access::ReadWrite;
    m_editAction->setEnabled(deployment && !m_session.sandbox());
    m_allowWritesAction->setEnabled(deployment);
    m_allowWritesAction->setChecked(canWrite);
    m_productionLabel->setVisible(profile.isProduction);
    m_accessButton->setVisible(deployment);
    m_accessButton->setText(canWrite ? Tr::tr("writes allowed") : Tr::tr("read-only"));
    m_accessButton->setToolTip(canWrite ? Tr::tr("Make this connection read-only") : Tr::tr("Allow writes…"));
    setRole(m_accessButton, canWrite && !m_session.sandbox() ? "danger" : "");
}

} // namespace lockscope
