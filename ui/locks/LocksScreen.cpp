#include "ui/locks/LocksScreen.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/demo/Sandbox.h"
#include "core/locks/inspect/Inspector.h"
#include "core/locks/record/AsyncRecordingPlayer.h"
#include "core/locks/record/Recorder.h"
#include "core/locks/report/Reports.h"
#include "core/locks/report/SearchSummary.h"
#include "core/session/RecordingController.h"
#include "core/session/Session.h"
#include "ui/alert/AlertActions.h"
#include "ui/common/Banner.h"
#include "ui/common/LayoutPersistence.h"
#include "ui/common/Widgets.h"
#include "ui/locks/EmptyState.h"
#include "ui/locks/GroupTable.h"
#include "ui/locks/LockActions.h"
#include "ui/locks/LockDetail.h"
#include "ui/locks/LockTable.h"
#include "ui/locks/NodeList.h"
#include "ui/locks/Sidebar.h"
#include "ui/record/RecordActions.h"
#include "ui/record/ReplayBar.h"
#include "ui/release/ReleaseActions.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QShortcut>
#include <QSplitter>
#include <QStackedWidget>

namespace lockscope {

LocksScreen::LocksScreen(Session& session, QWidget* parent)
    : Screen(Tr::tr("&Locks"), parent)
    , m_session(session)
    , m_table(new LockTable)
    , m_actions(new LockActions(session, *m_table, this))
    , m_recordActions(new RecordActions(session, this))
    , m_sidebar(new Sidebar(*m_actions))
    , m_filterEdit(new QLineEdit)
    , m_groupFilterButton(new QPushButton)
    , m_groupingComboBox(new QComboBox)
    , m_warningBanner(new Banner)
    , m_pageStack(new QStackedWidget)
    , m_groupTable(new GroupTable)
    , m_emptyState(new EmptyState(session, *m_actions))
    , m_detailPane(new LockDetail(m_table->getLockModel()))
{
    createLayout();
    createMenus();
    setFocusProxy(m_table);

    connect(m_table, &LockTable::selectedRecordsChanged, this,
            [this] { m_detailPane->setRecords(m_table->getSelectedRecords()); });
    connect(&m_table->getLockModel(), &LockModel::layoutChanged, this, &LocksScreen::updateCurrentPage,
            Qt::QueuedConnection);
    connect(m_actions->explainAction, &QAction::triggered, m_detailPane, &LockDetail::showEvidence);
    connect(m_actions->releaseActions, &ReleaseActions::workbenchRequested, this, &Screen::workbenchRequested);

    connect(m_actions, &LockActions::traceRequested, this, &Screen::traceRequested);
    connect(m_actions->defineFormatAction, &QAction::triggered, this,
            [this] { m_actions->openFormatEditor(fromDisplayText(m_filterEdit->text().trimmed())); });
    connect(m_filterEdit, &QLineEdit::textChanged, this, &LocksScreen::applyFilter);
    connect(m_sidebar, &Sidebar::scopeChanged, this, &LocksScreen::applyFilter);
    connect(m_groupingComboBox, &QComboBox::currentIndexChanged, this, &LocksScreen::refresh);
    // Actions apply to the table's selection, so clear the selection when the table is hidden.
    connect(m_pageStack, &QStackedWidget::currentChanged, m_table, [this] {
        if (m_pageStack->currentWidget() != m_table)
            m_table->clearSelection();
    });
    connect(m_groupTable, &GroupTable::sortOrderChanged, this, &LocksScreen::refresh);
    connect(m_groupTable, &GroupTable::groupSelected, this, &LocksScreen::selectGroup);
    connect(m_groupFilterButton, &QPushButton::clicked, this, [this] { selectGroup({}, {}); });

    connect(m_emptyState, &EmptyState::connectionSettingsRequested, this, &Screen::connectionSettingsRequested);
    connect(m_emptyState, &EmptyState::scopeRequested, m_sidebar, &Sidebar::setScope);
    connect(m_emptyState, &EmptyState::clearFilterRequested, this, [this] {
        m_filterEdit->clear();
        selectGroup({}, {});
    });

    connect(&session.recordingController(), &RecordingController::sourceChanged, this, &LocksScreen::onSourceChanged);
    connect(&session, &Session::deploymentChanged, this, [this] { selectGroup({}, {}); });
    connect(m_actions->alertActions, &AlertActions::lockRequested, m_filterEdit, &QLineEdit::setText);
    m_refreshTimer.callOnTimeout(this, &LocksScreen::refresh);
    m_refreshTimer.start(500ms);
    onSourceChanged();
}

QLayout* LocksScreen::createToolbar()
{
    m_filterEdit->setObjectName("filter");
    m_filterEdit->setAccessibleName(Tr::tr("Filter"));
    m_filterEdit->setPlaceholderText(Tr::tr("Filter by key, owner, client or finding") + "   "
                                     + QKeySequence(QKeySequence::Find).toString(QKeySequence::NativeText));
    m_filterEdit->setToolTip(formatPlainToolTip(FilterTerm::describeSyntax()));
    m_filterEdit->setClearButtonEnabled(true);
    m_groupFilterButton->setToolTip(Tr::tr("Show every group again"));
    m_groupFilterButton->hide();
    m_groupingComboBox->setObjectName("grouping");
    m_groupingComboBox->setAccessibleName(Tr::tr("Grouping"));
    m_groupingComboBox->addItems(
        {Tr::tr("Each lock"), Tr::tr("By owner"), Tr::tr("By key prefix"), Tr::tr("By process"), Tr::tr("By host")});

    auto* rowLayout = new QHBoxLayout;
    rowLayout->addWidget(m_filterEdit, 2);
    rowLayout->addWidget(m_groupFilterButton);
    rowLayout->addStretch(1);
    rowLayout->addWidget(m_groupingComboBox);
    rowLayout->addWidget(createActionButton(m_actions->alertActions->showLogAction));
    rowLayout->addWidget(createActionButton(m_recordActions->recordAction));
    rowLayout->addWidget(hideWhenNarrow(createActionButton(m_actions->pauseAction), this, 68));
    rowLayout->addWidget(hideWhenNarrow(createActionButton(m_actions->exportAction), this, 76));
    return rowLayout;
}

void LocksScreen::createLayout()
{
    m_pageStack->addWidget(m_table);
    m_pageStack->addWidget(m_groupTable);
    m_pageStack->addWidget(m_emptyState);
    m_warningBanner->setObjectName("warnings");

    auto* headerLayout = new QVBoxLayout;
    headerLayout->setContentsMargins(12, 10, 12, 4);
    headerLayout->setSpacing(6);
    headerLayout->addLayout(createToolbar());
    headerLayout->addWidget(m_warningBanner);
    auto* listPane = new QWidget;
    auto* listLayout = new QVBoxLayout(listPane);
    listLayout->setContentsMargins({});
    listLayout->setSpacing(0);
    listLayout->addLayout(headerLayout);
    listLayout->addWidget(m_pageStack, 1);

    auto* verticalSplitter = new QSplitter(Qt::Vertical);
    verticalSplitter->addWidget(listPane);
    verticalSplitter->addWidget(m_detailPane);
    verticalSplitter->setSizes({380, 330});
    auto* horizontalSplitter = new QSplitter;
    horizontalSplitter->addWidget(m_sidebar);
    horizontalSplitter->addWidget(verticalSplitter);
    horizontalSplitter->setStretchFactor(1, 1);
    horizontalSplitter->setSizes({200, 1160});
    for (QSplitter* splitter : {verticalSplitter, horizontalSplitter})
        splitter->setChildrenCollapsible(false);
    persistLayout(verticalSplitter, "lockRows");
    persistLayout(horizontalSplitter, "lockColumns");
    m_table->persistColumns();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    auto* replayBar = new ReplayBar(m_session.recordingController());
    connect(replayBar, &ReplayBar::lockRequested, m_filterEdit, &QLineEdit::setText);
    layout->addWidget(replayBar);
    layout->addWidget(horizontalSplitter, 1);
}

void LocksScreen::createMenus()
{
    const ReleaseActions& releaseActions = *m_actions->releaseActions;
    const auto addSecondaryActions = [&](QMenu* targetMenu) {
        targetMenu->addActions(releaseActions.getOtherActions());
        targetMenu->addSeparator();
        targetMenu->addActions(m_actions->alertActions->getSelectionActions());
        targetMenu->addSeparator();
        targetMenu->addActions({m_actions->explainAction, m_actions->treatAsLockAction, m_actions->defineFormatAction,
                                m_actions->excludeAction});
        targetMenu->addSeparator();
        targetMenu->addActions({m_actions->copyKeyAction, m_actions->copyOwnerAction, m_actions->copyReportAction,
                                m_actions->saveReportAction});
    };
    auto* moreButton = new QPushButton(Tr::tr("More"));
    moreButton->setMenu(new QMenu(moreButton));
    addSecondaryActions(moreButton->menu());
    m_detailPane->addButton(moreButton);
    m_detailPane->addButton(createActionButton(m_actions->findHolderAction));
    m_detailPane->addButton(hideWhenNarrow(createActionButton(releaseActions.openInWorkbenchAction()), this, 76));
    m_detailPane->addButton(createActionButton(releaseActions.forceReleaseAction(), "danger"));
    connect(m_table, &LockTable::selectedRecordsChanged, moreButton,
            [this, moreButton] { moreButton->setEnabled(m_table->selectionModel()->hasSelection()); });
    moreButton->setEnabled(false);

    auto* contextMenu = new QMenu(this);
    for (QMenu* targetMenu : {contextMenu, menu()}) {
        targetMenu->addActions(
            {m_actions->findHolderAction, releaseActions.forceReleaseAction(), releaseActions.openInWorkbenchAction()});
        addSecondaryActions(targetMenu);
    }
    m_table->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_table, &QWidget::customContextMenuRequested, contextMenu, [this, contextMenu](const QPoint& position) {
        contextMenu->popup(m_table->viewport()->mapToGlobal(position));
    });
    m_sidebar->nodeList()->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_sidebar->nodeList(), &QWidget::customContextMenuRequested, this, &LocksScreen::showNodeMenu);

    menu()->addSeparator();
    menu()->addAction(Tr::tr("&Filter"), QKeySequence::Find, m_filterEdit, [this] {
        m_filterEdit->setFocus();
        m_filterEdit->selectAll();
    });
    connect(m_filterEdit, &QLineEdit::returnPressed, this, &LocksScreen::focusFirstRow);
    new QShortcut(Qt::Key_Down, m_filterEdit, this, &LocksScreen::focusFirstRow, Qt::WidgetShortcut);
    menu()->addActions({m_actions->pauseAction, m_actions->exportAction, m_actions->alertActions->showLogAction});
    menu()->addSeparator();
    menu()->addActions({m_recordActions->recordAction, m_recordActions->editLimitsAction, m_recordActions->openAction});
    menu()->addSeparator();
    menu()->addActions({m_actions->searchAgainAction, m_actions->deepSearchAction, m_actions->searchAllDatabasesAction,
                        m_actions->searchSettingsAction});
}

void LocksScreen::focusFirstRow()
{
    m_pageStack->currentWidget()->setFocus();
    if (m_pageStack->currentWidget() == m_table)
        m_table->selectRow(0);
}

/// In the sandbox, selects the first row if it needs attention, so that a new user sees its details. Does so at most
/// once, and not after the user has selected or filtered.
void LocksScreen::selectFirstSandboxFinding()
{
    if (!m_session.sandbox() || m_isInitialSelectionDone || m_pageStack->currentWidget() != m_table)
        return;
    m_isInitialSelectionDone =
        m_table->selectionModel()->hasSelection() || m_table->getLockModel().filter() != LockFilter();
    if (!m_isInitialSelectionDone && m_table->getLockModel().getRecord(0)->needsAttention()) {
        m_isInitialSelectionDone = true;
        m_table->selectRow(0);
    }
}

void LocksScreen::showNodeMenu(const QPoint& position)
{
    const int index = m_sidebar->nodeList()->indexAt(position).row();
    const Node* node = m_session.deployment() ? m_session.deployment()->getServers().value(index) : nullptr;
    if (!node || m_session.recordingController().isReplaying())
        return;
    auto* popup = new QMenu(this);
    popup->setAttribute(Qt::WA_DeleteOnClose);
    Sandbox* sandbox = m_session.sandbox();
    const Endpoint& endpoint = node->connection().endpoint();
    popup->addAction(Tr::tr("Copy URL"), [this, url = sandbox ? endpoint.toUrlWithPassword() : endpoint.toUrl()] {
        copyToClipboard(this, url);
    });
    if (sandbox && sandbox->isNodeRunning(index))
        popup->addAction(Tr::tr("Stop this node"), sandbox, [=] { sandbox->stopNode(index); });
    else if (sandbox)
        popup->addAction(Tr::tr("Start this node"), sandbox, [=] { sandbox->startNode(index); });
    popup->popup(m_sidebar->nodeList()->viewport()->mapToGlobal(position));
}

void LocksScreen::onSourceChanged()
{
    LockSource* source = m_session.recordingController().getActiveSource();
    if (source != m_table->getLockModel().source()) {
        m_actions->pauseAction->setChecked(false);
        m_table->setSource(source);
    }
    if (const auto* inspector = qobject_cast<Inspector*>(source))
        connect(inspector, &Inspector::ready, this, &LocksScreen::refresh, Qt::UniqueConnection);
    if (const auto* player = qobject_cast<AsyncRecordingPlayer*>(source))
        connect(player, &AsyncRecordingPlayer::seekFinished, this, &LocksScreen::refresh, Qt::UniqueConnection);
    applyFilter();
}

void LocksScreen::applyFilter()
{
    const QString text = m_filterEdit->text().trimmed();
    const QList<FilterTerm> terms = FilterTerm::parseTerms(text);
    m_table->getLockModel().setFilter({m_sidebar->getScope(), terms, m_selectedGroup});
    // Read the typed key directly, without waiting for the scan to reach it.
    if (m_session.inspector() && !m_session.recordingController().isReplaying() && !text.isEmpty()) {
        for (const QString& key : QSet{text, terms.size() == 1 ? terms.first().text : text})
            m_session.inspector()->lookUpKey(key.toUtf8());
    }
    refresh();
}

void LocksScreen::selectGroup(const std::optional<LockFilter::GroupSelection>& group, const QString& label)
{
    m_selectedGroup = group;
    m_groupFilterButton->setText(escapeMnemonics(fontMetrics().elidedText(label, Qt::ElideMiddle, 240)) + "  ✕");
    m_groupFilterButton->setVisible(group.has_value());
    m_groupingComboBox->setCurrentIndex(0);
    applyFilter();
}

void LocksScreen::refresh()
{
    const LockSource* source = m_session.recordingController().getActiveSource();
    m_sidebar->refresh(source);
    updateWarnings();
    updateCurrentPage();
    selectFirstSandboxFinding();
    if (m_pageStack->currentWidget() == m_groupTable && !m_actions->pauseAction->isChecked())
        m_groupTable->refresh(source->getStore(), Grouping(m_groupingComboBox->currentIndex() - 1),
                              m_table->getLockModel().filter().terms);

    const QString pausedPrefix = m_actions->pauseAction->isChecked()
                                     ? Tr::tr("PAUSED: the table is as it was %1 ago")
                                               .arg(formatDuration(now() - m_table->getLockModel().getDisplayTime()))
                                           + " · "
                                     : QString();
    if (!source)
        setStatus({});
    else if (source->isLive())
        setStatus(pausedPrefix + buildSearchSummary(*source).formatLine() + "   "
                  + formatTrafficStatus(*m_session.inspector()));
    else
        setStatus(Tr::tr("REPLAY") + " · "
                  + (source->getCurrentTime().epochMs == 0 ? QString() : buildSearchSummary(*source).formatLine()));
}

void LocksScreen::updateCurrentPage()
{
    const LockSource* source = m_session.recordingController().getActiveSource();
    const bool hasGroups = source && !source->getStore().statistics().getGroups(Grouping::Prefix).isEmpty();
    if (hasGroups && m_groupingComboBox->currentIndex() > 0)
        return m_pageStack->setCurrentWidget(m_groupTable);
    if (m_table->getLockModel().rowCount() > 0)
        return m_pageStack->setCurrentWidget(m_table);
    m_emptyState->refresh(source, m_table->getLockModel().filter());
    m_pageStack->setCurrentWidget(m_emptyState);
}

void LocksScreen::updateWarnings()
{
    const LockSource* source = m_session.recordingController().getActiveSource();
    QStringList warnings = source ? source->getWarnings() : QStringList();
    if (source) {
        for (const auto& [address, finding] : listServerFindings(*source)) {
            if (finding.muteState == MuteState::None)
                warnings += address + ": " + finding.formatMessage();
        }
        if (source->inspectionState().nodes().isOverflowing())
            warnings.prepend(formatOverflowMessage());
    }
    for (const QString& errorMessage : m_session.formatErrors())
        warnings.prepend(Tr::tr("A format was skipped, so its locks may be missing. %1").arg(errorMessage));
    const RecordingController& controller = m_session.recordingController();
    if (controller.isReplaying())
        warnings = QStringList{controller.getActivePlayer()->errorMessage(), controller.getActivePlayer()->gapMessage()}
                   + warnings;
    if (controller.recorder())
        warnings.prepend(controller.recorder()->errorMessage());
    warnings.removeAll(QString());
    if (warnings.isEmpty())
        return m_warningBanner->hide();
    m_warningBanner->showMessage(
        Banner::Tone::Warning, warnings.first(),
        warnings.size() > 1 ? Tr::tr("And %1 more: hover for details.").arg(warnings.size() - 1) : QString());
    m_warningBanner->setToolTip(formatPlainToolTip(warnings.join("\n\n")));
}

} // namespace lockscope
