#pragma once

#include "core/base/Result.h"
#include "core/locks/formats/Remedy.h"
#include "core/locks/inspect/Lock.h"
#include "core/redis/ScriptCall.h"

#include <QAction>

namespace lockscope {

class Session;
struct PlanSet;

/// The actions that write to the selected locks, and their dialogs.
class ReleaseActions : public QObject {
    Q_OBJECT

public:
    /// Returns the currently listed locks that satisfy a predicate.
    using LockFinder = std::function<QList<Lock>(const std::function<bool(const Lock&)>&)>;

    ReleaseActions(Session& session, LockFinder findLocks, QWidget* parent);

    /// Called whenever the selection, or the state of a selected lock, changes.
    void setSelection(const QList<Lock>& locks);

    QAction* forceReleaseAction() const { return m_forceReleaseAction; }
    QAction* openInWorkbenchAction() const { return m_openInWorkbenchAction; }
    /// Returns the actions for the other remedies and for releasing all locks of an owner. Each is enabled only when it
    /// applies.
    QList<QAction*> getOtherActions() const;

signals:
    void workbenchRequested(const lockscope::ScriptCall& call, const QString& title);
    /// Emitted when lock `id` was, or may have been, modified. `summary` is the text for its timeline.
    void lockWritten(const lockscope::LockId& id, const QString& summary);

private:
    QAction* createRemedyAction(const char* name, const QString& text, const std::function<void()>& onTriggered);
    void proposeRemedy(Remedy::Kind kind);
    void proposeOwnerRelease();
    void proposeWake();
    void planWake(const LockId& id, const QByteArray& format);
    void openReleaseDialog(const Result<PlanSet>& planSet);
    void sendToWorkbench();

    Session& m_session;
    LockFinder m_findLocks;
    QWidget* m_window;
    QList<Lock> m_selectedLocks;
    QByteArray m_lastFormat; ///< The format of the most recently selected lock that still existed.

    QAction* m_forceReleaseAction;
    QAction* m_openInWorkbenchAction;
    QAction* m_dropHoldAction;
    QAction* m_setExpiryAction;
    QAction* m_removeWaiterAction;
    QAction* m_wakeAction;
    QAction* m_releaseOwnerAction;
};

} // namespace lockscope
