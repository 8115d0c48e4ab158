#pragma once

#include "core/deployment/Deployment.h"

namespace lockscope {

/// The result of one stage of connecting.
struct DiagnosticStep {
    enum class Outcome { Passed, Warning, Failed };

    QString node; ///< The node's address. Empty if the step applies to the whole deployment.
    QString stage;
    Outcome outcome = Outcome::Passed;
    QString detail; ///< The error and its suggested fix.
};

/// Returns the most severe outcome in `steps`, or Passed if `steps` is empty.
DiagnosticStep::Outcome getWorstOutcome(const QList<DiagnosticStep>& steps);
/// Formats one line of stages per node, followed by the details of each step that has any.
QString formatDiagnostics(const QList<DiagnosticStep>& steps);

/// Connects read-only to every node of a profile, and reports each stage up to the first failure. Deleting the object
/// cancels the checks.
class ConnectionDiagnostics : public QObject {
    Q_OBJECT

public:
    ConnectionDiagnostics(const Profile& profile, Callback<QList<DiagnosticStep>> callback, QObject* parent = nullptr);

private:
    void probeWhenSettled();
    void onProbed(const QList<QList<DiagnosticStep>>& stepsByNode);

    Deployment m_deployment;
    Callback<QList<DiagnosticStep>> m_callback;
    bool m_hasProbed = false;
};

} // namespace lockscope
