#pragma once

#include "core/locks/inspect/LockFilter.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;

namespace lockscope {

class LockSource;
class LockActions;
class Session;
struct SearchSummary;

/// Shown instead of an empty lock table. It explains why there are no rows and suggests actions.
class EmptyState : public QWidget {
    Q_OBJECT

public:
    EmptyState(Session& session, LockActions& actions, QWidget* parent = nullptr);

    /// `source` may be null.
    void refresh(const LockSource* source, const LockFilter& filter);

signals:
    void scopeRequested(lockscope::LockFilter::Scope scope);
    void clearFilterRequested();
    void connectionSettingsRequested();

private:
    struct SuggestedAction {
        QString text;
        std::function<void()> handler;
    };

    void showMessage(const QString& headline, const QStringList& explanation,
                     const QList<SuggestedAction>& suggestions = {});
    void showNoLocksFound(const LockSource& source, const SearchSummary& summary);

    Session& m_session;
    LockActions& m_actions;
    QLabel* m_headlineLabel;
    QLabel* m_explanationLabel;
    QHBoxLayout* m_buttonLayout;
    QStringList m_buttonTexts;
};

} // namespace lockscope
