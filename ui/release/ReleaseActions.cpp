#include "ui/release/ReleaseActions.h"

#include "core/base/Tr.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/inspect/Inspector.h"
#include "core/locks/inspect/LockReader.h"
#include "core/locks/release/LockName.h"
#include "core/session/RecordingController.h"
#include "core/session/Session.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"
#include "ui/release/ReleaseDialog.h"
#include "ui/release/WakeDialog.h"

namespace lockscope {

ReleaseActions::ReleaseActions(Session& session, LockFinder findLocks, QWidget* parent)
    : QObject(parent)
    , m_session(session)
    , m_findLocks(std::move(findLocks))
    , m_window(parent)
{
    using enum Remedy::Kind;
    m_forceReleaseAction =
        createRemedyAction("forceRelease", Tr::tr("Force &release…"), [this] { proposeRemedy(Release); });
    m_forceReleaseAction->setShortcut(Qt::Key_Delete);
    m_openInWorkbenchAction =
        createRemedyAction("openInWorkbench", Tr::tr("Open in &workbench"), [this] { sendToWorkbench(); });
    m_dropHoldAction = createRemedyAction("dropHold", Tr::tr("&Drop one hold…"), [this] { proposeRemedy(DropHold); });
    m_setExpiryAction =
        createRemedyAction("setExpiry", Tr::tr("Set an e&xpiry…"), [this] { proposeRemedy(SetExpiry); });
    m_removeWaiterAction =
        createRemedyAction("removeWaiter", Tr::tr("Remove the first waiter…"), [this] { proposeRemedy(RemoveWaiter); });
    m_wakeAction = createRemedyAction("wakeWaiters", Tr::tr("Wake the waiters of a lock that is gone…"),
                                      [this] { proposeWake(); });
    m_releaseOwnerAction = createRemedyAction("releaseOwner", {}, [this] { proposeOwnerRelease(); });

    connect(&session, &Session::deploymentChanged, this, [this] { setSelection({}); });
    setSelection({});
}

QAction* ReleaseActions::createRemedyAction(const char* name, const QString& text,
                                            const std::function<void()>& onTriggered)
{
    QAction* action = createAction(name, text, this);
    connect(action, &QAction::triggered, this, onTriggered);
    return action;
}

QList<QAction*> ReleaseActions::getOtherActions() const
{
    return {m_dropHoldAction, m_setExpiryAction, m_removeWaiterAction, m_wakeAction, m_releaseOwnerAction};
}

void ReleaseActions::setSelection(const QList<Lock>& locks)
{
    using enum Remedy::Kind;
    m_selectedLocks = locks;
    const bool isSingleLock = locks.size() == 1;
    if (isSingleLock && locks.first().exists())
        m_lastFormat = locks.first().getLeadingNode().lock->format;

    const auto isApplicable = [&](Remedy::Kind kind) {
        return std::ranges::any_of(locks,
                                   [kind](const Lock& lock) { return !listApplicableRemedies(lock, kind).isEmpty(); });
    };
    m_forceReleaseAction->setEnabled(isApplicable(Release));
    m_openInWorkbenchAction->setEnabled(isSingleLock
                                        && (m_forceReleaseAction->isEnabled() || isApplicable(RemoveWaiter)));
    m_dropHoldAction->setEnabled(isSingleLock && isApplicable(DropHold));
    m_setExpiryAction->setEnabled(isApplicable(SetExpiry));
    m_removeWaiterAction->setEnabled(isSingleLock && isApplicable(RemoveWaiter));
    m_wakeAction->setEnabled(m_session.deployment() && !m_session.recordingController().isReplaying());

    const QList<Holder> holders = isSingleLock ? locks.first().getHolders() : QList<Holder>();
    const QByteArray owner = holders.size() == 1 ? holders.first().owner : QByteArray();
    m_releaseOwnerAction->setEnabled(checkOwnerNotConstant(owner).has_value());
    m_releaseOwnerAction->setText(getOwnerProcess(owner) == stripOwnerRole(owner)
                                      ? Tr::tr("Release all that this &owner holds…")
                                      : Tr::tr("Release all that this pr&ocess holds…"));
}

void ReleaseActions::proposeRemedy(Remedy::Kind kind)
{
    openReleaseDialog(buildPlanSet(*m_session.deployment(), m_selectedLocks, kind));
}

void ReleaseActions::proposeOwnerRelease()
{
    const QByteArray ownerOrProcess = getOwnerProcess(m_selectedLocks.first().getHolders().first().owner);
    const QList<Lock> locks =
        m_findLocks([&ownerOrProcess](const Lock& lock) { return isHeldByOwnerOrProcess(lock, ownerOrProcess); });
    openReleaseDialog(buildPlanSet(*m_session.deployment(), locks, Remedy::Kind::Release, ownerOrProcess,
                                   m_session.inspector()->getVerdict()));
}

void ReleaseActions::proposeWake()
{
    const bool isSingleLock = m_selectedLocks.size() == 1;
    if (isSingleLock && !listApplicableRemedies(m_selectedLocks.first(), Remedy::Kind::Wake).isEmpty())
        return proposeRemedy(Remedy::Kind::Wake);
    auto* dialog = new WakeDialog(*m_session.deployment(), isSingleLock ? m_selectedLocks.first().id : LockId(),
                                  m_lastFormat, m_window);
    connect(dialog, &WakeDialog::lockSelected, this, &ReleaseActions::planWake);
    dialog->open();
}

void ReleaseActions::planWake(const LockId& id, const QByteArray& format)
{
    const auto onLockRead = [this, format](const Lock& lock) {
        const Result<RemedyPlan> plan = planRemedy(*m_session.deployment(), lock, {Remedy::Kind::Wake}, format);
        openReleaseDialog(plan.transform([](const RemedyPlan& singlePlan) { return PlanSet{{singlePlan}, {true}}; }));
    };
    readLock(*m_session.deployment(), id, m_session.profile().rules, {this, onLockRead});
}

void ReleaseActions::openReleaseDialog(const Result<PlanSet>& planSet)
{
    if (!planSet)
        return showErrorDialog(m_window, Tr::tr("Nothing was changed"), planSet.error().message);
    auto* dialog = new ReleaseDialog(*m_session.inspector(), *planSet, m_window);
    connect(dialog, &ReleaseDialog::lockWritten, this, &ReleaseActions::lockWritten);
    dialog->open();
}

void ReleaseActions::sendToWorkbench()
{
    const Lock& lock = m_selectedLocks.first();
    const auto remedies =
        listApplicableRemedies(lock, Remedy::Kind::Release) + listApplicableRemedies(lock, Remedy::Kind::RemoveWaiter);
    if (const Result<RemedyPlan> plan = planRemedy(*m_session.deployment(), lock, remedies.first()))
        emit workbenchRequested(plan->call, Tr::tr("Release %1").arg(formatLockName(lock)));
    else
        showErrorDialog(m_window, Tr::tr("No script"), plan.error().message);
}

} // namespace lockscope
