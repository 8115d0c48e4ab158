#include "ui/locks/EmptyState.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/deployment/Deployment.h"
#include "core/deployment/Node.h"
#include "core/locks/inspect/LockSource.h"
#include "core/locks/record/AsyncRecordingPlayer.h"
#include "core/locks/report/CoverageWarnings.h"
#include "core/locks/report/SearchSummary.h"
#include "core/session/RecordingController.h"
#include "core/session/Session.h"
#include "ui/common/Widgets.h"
#include "ui/locks/LockActions.h"

#include <QBoxLayout>

namespace lockscope {

EmptyState::EmptyState(Session& session, LockActions& actions, QWidget* parent)
    : QWidget(parent)
    , m_session(session)
    , m_actions(actions)
    , m_headlineLabel(createParagraphLabel({}, "strong"))
    , m_explanationLabel(createParagraphLabel({}, "muted"))
    , m_buttonLayout(new QHBoxLayout)
{
    setObjectName("emptyState");
    auto* rowLayout = new QHBoxLayout;
    rowLayout->addStretch();
    rowLayout->addLayout(m_buttonLayout);
    rowLayout->addStretch();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(60, 8, 60, 8);
    layout->addStretch();
    for (QLabel* label : {m_headlineLabel, m_explanationLabel}) {
        label->setAlignment(Qt::AlignCenter);
        layout->addWidget(label);
    }
    layout->addSpacing(8);
    layout->addLayout(rowLayout);
    layout->addStretch();
}

void EmptyState::refresh(const LockSource* source, const LockFilter& filter)
{
    const SuggestedAction sandboxSuggestion{Tr::tr("Open the sandbox"), [this] { m_session.openSandbox(); }};
    if (!source && !m_session.sandboxError().isEmpty())
        return showMessage(
            Tr::tr("The sandbox could not start"),
            {m_session.sandboxError(), Tr::tr("You can still connect to a server of your own, at the top left.")},
            {sandboxSuggestion});
    if (!source && m_session.sandbox())
        return showMessage(Tr::tr("Starting the sandbox…"), {Tr::tr("Five private Redis servers, with sample locks.")});
    if (!source)
        return showMessage(Tr::tr("Not connected"),
                           {Tr::tr("Choose a connection at the top left, or paste a URL there.")}, {sandboxSuggestion});

    const QList<NodeStatus> nodes = source->getNodeStatuses();
    const SearchSummary summary = buildSearchSummary(*source);
    if (!source->isLive() && source->getStore().counts().certainCount == 0) {
        const AsyncRecordingPlayer& player = *m_session.recordingController().getActivePlayer();
        if (!player.errorMessage().isEmpty() || !player.gapMessage().isEmpty())
            return showMessage(Tr::tr("The locks at this time are unknown"),
                               {player.errorMessage() + player.gapMessage()});
        if (player.getCurrentTime().epochMs == 0)
            return showMessage(Tr::tr("Reading the recording…"), {});
        return showMessage(summary.headline,
                           listCoverageWarnings(*source).mid(0, 3)
                               << summary.formatDetails()
                               << Tr::tr("That is as of the time above. ◀ Finding goes to the previous finding."));
    }
    if (source->isLive() && !nodes.isEmpty() && std::ranges::all_of(nodes, &NodeStatus::isDown)) {
        const QString advice = m_session.deployment()->getNodes().first()->connection().getFailureAdvice();
        return showMessage(Tr::tr("No node can be read, so the locks are unknown"),
                           listCoverageWarnings(*source).mid(0, 5) << advice << Tr::tr("Lockscope keeps retrying."),
                           {{Tr::tr("Edit this connection…"), [this] { emit connectionSettingsRequested(); }}});
    }
    if (!source->isInitialScanDone() && source->isLive())
        return showMessage(Tr::tr("Scanning for locks…"),
                           {summary.scopeText, Tr::tr("They appear here as they are found.")});

    const LockCounts& counts = source->getStore().counts();
    if (counts.certainCount == 0 && filter.scope == LockFilter::Scope::All)
        return showNoLocksFound(*source, summary);
    if (!filter.terms.isEmpty() || filter.group) {
        QList<SuggestedAction> suggestions{{Tr::tr("Clear the filter"), [this] { emit clearFilterRequested(); }}};
        if (m_actions.defineFormatAction->isEnabled())
            suggestions.append(
                {m_actions.defineFormatAction->text(), [this] { m_actions.defineFormatAction->trigger(); }});
        return showMessage(
            Tr::tr("No lock matches the filter"),
            {Tr::tr("The filter matches keys, owners, formats and findings."), FilterTerm::describeSyntax()},
            suggestions);
    }
    showMessage(Tr::tr("None of these among the locks that were found"), {summary.formatLine()},
                {{Tr::tr("Show all locks"), [this] { emit scopeRequested(LockFilter::Scope::All); }}});
}

void EmptyState::showNoLocksFound(const LockSource& source, const SearchSummary& summary)
{
    QStringList explanation{m_session.getTitle() + ": " + summary.formatDetails()};
    if (!source.getSearch().matchPatterns.isEmpty())
        explanation +=
            Tr::tr("Only keys that match %1.").arg(toDisplayText(source.getSearch().matchPatterns.join(' '), 100));
    explanation += listCoverageWarnings(source).mid(0, 3);
    explanation += Tr::tr("If your locks have plain names and values, add their pattern. Begin it with * if your "
                          "client prefixes its keys.");

    QList<SuggestedAction> suggestions;
    if (const qsizetype possibleCount = source.getStore().counts().possibleCount; possibleCount > 0) {
        suggestions.append(
            {formatPlural(possibleCount, Tr::tr("Show %1 possible lock"), Tr::tr("Show %1 possible locks")),
             [this] { emit scopeRequested(LockFilter::Scope::Possible); }});
    }
    const auto addSuggestion = [&suggestions](QAction* action) {
        suggestions.append({action->text(), [action] { action->trigger(); }});
    };
    const QList<NodeStatus> nodes = source.getNodeStatuses();
    if (!listUnsearchedDatabases(nodes).isEmpty())
        addSuggestion(m_actions.searchAllDatabasesAction);
    if (std::ranges::any_of(nodes, &NodeStatus::isCancelled))
        addSuggestion(m_actions.searchAgainAction);
    if (std::ranges::count(nodes, Coverage::Names, &NodeStatus::coverage) > 0)
        addSuggestion(m_actions.deepSearchAction);
    suggestions.append({Tr::tr("Add a pattern…"), [this] { m_actions.editSearchSettings(LockRules::Rule()); }});
    addSuggestion(m_actions.defineFormatAction);
    showMessage(source.isComplete() ? Tr::tr("No locks found") : summary.headline, explanation, suggestions);
}

void EmptyState::showMessage(const QString& headline, const QStringList& explanation,
                             const QList<SuggestedAction>& suggestions)
{
    m_headlineLabel->setText(headline);
    m_explanationLabel->setText(explanation.join(u'\n'));

    QStringList buttonTexts;
    for (const SuggestedAction& suggestion : suggestions)
        buttonTexts += suggestion.text;
    if (std::exchange(m_buttonTexts, buttonTexts) == buttonTexts)
        return;
    for (QPushButton* button : findChildren<QPushButton*>()) {
        button->hide();
        button->deleteLater();
    }
    for (const SuggestedAction& suggestion : suggestions) {
        auto* button = new QPushButton(suggestion.text);
        connect(button, &QPushButton::clicked, this, suggestion.handler);
        m_buttonLayout->addWidget(button);
    }
}

} // namespace lockscope
