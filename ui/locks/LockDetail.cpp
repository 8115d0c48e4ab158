#include "ui/locks/LockDetail.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/inspect/findings/MuteState.h"
#include "core/locks/release/LockName.h"
#include "core/locks/report/LockFormatting.h"
#include "ui/common/ElidedLabel.h"
#include "ui/common/ReadOnlyTable.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/locks/LeasePlot.h"
#include "ui/locks/LockDelegate.h"
#include "ui/locks/LockModel.h"

#include <QBoxLayout>
#include <QTabWidget>

namespace lockscope {
namespace {

constexpr qsizetype maxValueLength = 400;
constexpr qsizetype maxDetailRows = 200;
constexpr int maxFindingBanners = 4;

QString formatHolderNote(const Holder& holder)
{
    QStringList notes;
    if (holder.count)
        notes += Tr::tr("count %1").arg(*holder.count);
    if (holder.hasExpired)
        notes += Tr::tr("its lease has expired");
    else if (holder.ttl)
        notes += Tr::tr("%1 left").arg(formatDuration(*holder.ttl));
    if (holder.acquiredEpochMs)
        notes += Tr::tr("since %1").arg(formatTimeOfDay(*holder.acquiredEpochMs));
    return notes.join(" · ");
}

QString formatWaiterNote(const Waiter& waiter)
{
    QStringList notes;
    if (waiter.isListening == false)
        notes += Tr::tr("not listening");
    if (waiter.deadlineEpochMs)
        notes += Tr::tr("until %1").arg(formatDateTime(*waiter.deadlineEpochMs));
    return notes.join(" · ");
}

} // namespace

LockDetail::LockDetail(const LockModel& model, QWidget* parent)
    : QWidget(parent)
    , m_model(model)
    , m_headerLayout(new QHBoxLayout)
    , m_titleLabel(createPlainLabel())
    , m_summaryLabel(new ElidedLabel("muted"))
    , m_clientLabel(createParagraphLabel())
    , m_scrollArea(createScrollArea())
    , m_plot(new LeasePlot)
    , m_tabWidget(new QTabWidget)
    , m_nodeTable(new ReadOnlyTable(4, 1))
    , m_participantTable(new ReadOnlyTable(3, 1))
    , m_timelineTable(new ReadOnlyTable(2, 1))
    , m_evidenceLabel(createParagraphLabel())
{
    setObjectName("lockDetail");
    auto* titleLayout = new QVBoxLayout;
    titleLayout->setSpacing(0);
    for (QLabel* label : {m_titleLabel, m_summaryLabel}) {
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        titleLayout->addWidget(label);
    }
    m_titleLabel->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_headerLayout->addLayout(titleLayout, 1);

    m_clientLabel->setObjectName("holderClient");
    m_nodeTable->setObjectName("storedValues");
    m_participantTable->setObjectName("parties");
    m_timelineTable->setObjectName("timeline");
    m_evidenceLabel->setObjectName("evidence");
    m_evidenceLabel->setAlignment(Qt::AlignTop);
    m_evidenceLabel->setMargin(6);
    for (const auto& [page, title] : {std::pair<QWidget*, QString>(m_nodeTable, Tr::tr("By node")),
                                      {m_participantTable, Tr::tr("Holders and waiters")},
                                      {m_timelineTable, Tr::tr("Timeline")},
                                      {m_evidenceLabel, Tr::tr("Why is this a lock?")}}) {
        page->setAccessibleName(title);
        m_tabWidget->addTab(page, title);
    }

    m_tabWidget->setSizePolicy(
        QSizePolicy::Preferred,
        QSizePolicy::Ignored); // Otherwise the scroll area would scroll to satisfy the tab widget's size hint.

    auto* plotLayout = new QVBoxLayout;
    plotLayout->addSpacing(6);
    plotLayout->addWidget(createSectionLabel(Tr::tr("Lease over time")));
    plotLayout->addWidget(m_plot, 1);
    auto* columnsLayout = new QHBoxLayout;
    columnsLayout->setSpacing(24);
    columnsLayout->addLayout(plotLayout, 1);
    columnsLayout->addWidget(m_tabWidget, 1);

    auto* content = new QWidget;
    auto* contentLayout = new QVBoxLayout(content);
    contentLayout->setContentsMargins({});
    for (int i = 0; i < maxFindingBanners; ++i)
        contentLayout->addWidget(m_findingBanners.emplaceBack(new Banner));
    contentLayout->insertLayout(
        1, columnsLayout,
        1); // Placed below the most severe finding only, so that the other findings do not push it out of view.
    m_scrollArea->setWidget(content);
    m_scrollArea->setFocusPolicy(Qt::NoFocus);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 8, 12, 6);
    layout->addLayout(m_headerLayout);
    layout->addWidget(m_clientLabel);
    layout->addWidget(m_scrollArea, 1);
    layout->addStretch();

    m_refreshTimer.callOnTimeout(this, &LockDetail::refresh);
    connect(m_tabWidget, &QTabWidget::currentChanged, this, &LockDetail::refresh);
    setRecords({});
}

void LockDetail::addButton(QWidget* button)
{
    m_headerLayout->addWidget(button);
}

void LockDetail::setRecords(const QList<RecordPtr>& selectedRecords)
{
    const RecordPtr previousRecord =
        std::exchange(m_record, selectedRecords.size() == 1 ? selectedRecords.first() : nullptr);
    m_scrollArea->setVisible(m_record != nullptr);
    if (m_record && previousRecord && previousRecord->lock.id == m_record->lock.id)
        return; // The refresh timer handles updates to the same lock.
    if (m_record) {
        setMaximumHeight(QWIDGETSIZE_MAX);
        m_refreshTimer.start(250ms);
        return refresh();
    }
    m_refreshTimer.stop();
    m_clientLabel->hide();
    m_titleLabel->setFont(QFont());
    m_titleLabel->setText(selectedRecords.isEmpty() ? Tr::tr("No lock is selected")
                                                    : Tr::tr("%1 locks are selected").arg(selectedRecords.size()));
    m_summaryLabel->setText(selectedRecords.isEmpty()
                                ? Tr::tr("Select one to see who holds it, its history, and how to release it.")
                                : Tr::tr("Force release shows a preview of them all before it writes."));
    setMaximumHeight(layout()->minimumSize().height()); // Leaves the remaining height to the table.
}

void LockDetail::showEvidence()
{
    m_tabWidget->setCurrentWidget(m_evidenceLabel);
}

void LockDetail::refresh()
{
    const LockSource* source = m_model.source();
    if (!m_record || !source || !isVisible())
        return;
    const LockRecord& record = *m_record;
    const Instant clock = m_model.getDisplayTime();
    const std::pair cacheKey(m_record, source->isLive() ? Instant() : clock);
    if (std::exchange(m_eventsCacheKey, cacheKey) != cacheKey) {
        m_events = source->getStore().timeline().getLockEvents(record.lock.id);
        m_events.removeIf([clock](const Event& event) { return event.time > clock; });
    }

    m_titleLabel->setFont(scaleFont(getMonospaceFont(), 1.2));
    m_titleLabel->setText(m_titleLabel->fontMetrics().elidedText(formatLockName(record.lock, 1000), Qt::ElideMiddle,
                                                                 m_titleLabel->width()));
    const QString formatName = describeLockFormat(record);
    const QString summary =
        (record.isCertain() ? formatName : Tr::tr("Possibly a lock (%1)").arg(formatName)) + " · "
        + (record.goneAt ? Tr::tr("Gone for %1.").arg(formatDuration(std::max(clock - *record.goneAt, 0ms))) + u' '
                         : QString())
        + describeHoldHistory(record);
    m_summaryLabel->setText(summary);
    m_summaryLabel->setToolTip(formatPlainToolTip(summary));

    const QList<Holder>& holders = record.getState().holders;
    const QString client =
        holders.size() == 1 ? formatClientDetails(record.lock.findClients(holders.first().owner)) : QString();
    m_clientLabel->setText(Tr::tr("Client: %1").arg(client));
    m_clientLabel->setVisible(!client.isEmpty());
    showFindings(record);
    m_plot->setEvents(m_events, record.lock.isStale() ? record.getOldestReadTime() : clock, clock,
                      source->isLive() ? Tr::tr("now") : formatTimeOfDay(source->getCurrentTime().epochMs));
    if (m_nodeTable->isVisible())
        showNodes(record);
    else if (m_participantTable->isVisible())
        showParticipants(record);
    else if (m_timelineTable->isVisible())
        showTimeline();
    else if (record.goneAt)
        m_evidenceLabel->setText(Tr::tr("The key no longer exists, so its evidence is unavailable."));
    else if (!source->isLive() && source->getSummary().isMasked)
        m_evidenceLabel->setText(Tr::tr("It was recognised before its key and its owner were masked."));
    else
        m_evidenceLabel->setText(
            explainRecognition(record.lock.getLeadingNode().snapshot, source->getRules()).join("\n"));
}

void LockDetail::showFindings(const LockRecord& record)
{
    const QList<Finding> findings = buildFindings(record);
    for (int i = 0; i < m_findingBanners.size(); ++i) {
        if (i >= findings.size()) {
            m_findingBanners[i]->hide();
            continue;
        }
        const FindingText& text = findings[i].text;
        const bool isDuplicateCause = i > 0 && findings[i - 1].text.cause == text.cause;
        m_findingBanners[i]->showMessage(
            findings[i].muteState == MuteState::None ? getSeverityTone(findings[i].severity) : Banner::Tone::Info,
            appendMuteState(text.evidence, findings[i].muteState),
            isDuplicateCause ? QString() : text.cause + u' ' + text.action);
    }
}

void LockDetail::showNodes(const LockRecord& record)
{
    const Instant clock = m_model.getDisplayTime();
    QList<ReadOnlyTable::Row> rows;
    for (const NodeLockState& nodeState : record.lock.nodeLocks) {
        const bool isHeld = nodeState.state == NodeLockState::State::Held;
        const bool isCompetingOwner = isHeld && !nodeState.hasSameOwnerAs(record.lock.getLeadingNode());
        ReadOnlyTable::Row row{{m_model.getNodeLabel(nodeState)},
                               {formatNodeValue(nodeState, maxValueLength),
                                isCompetingOwner ? getTheme().warning
                                : isHeld         ? QColor()
                                                 : getTheme().muted,
                                isHeld}};
        const QString ttl = nodeState.getDeadline() ? formatDuration(std::max(*nodeState.getDeadline() - clock, 0ms))
                                                    : Tr::tr("no TTL");
        row.append({.text = isHeld && !nodeState.lock->holders.isEmpty() ? ttl : QString(), .isNumber = true});
        if (const Millis age = clock - nodeState.readAt; nodeState.state != NodeLockState::State::Unknown && age >= 4s)
            row.append({Tr::tr("read %1 ago").arg(formatDuration(age)), getTheme().muted});
        rows.append(row);
    }
    if (!record.goneAt) {
        const NodeLockState& leadingState = record.lock.getLeadingNode();
        if (record.lock.isStale())
            rows.append({{},
                         {Tr::tr("last seen: %1").arg(formatStoredValue(leadingState.snapshot.mainKey, maxValueLength)),
                          getTheme().muted, true}});
        for (const KeySnapshot& companion : leadingState.snapshot.companions.mid(0, maxDetailRows))
            rows.append({{"+"},
                         {formatKey(companion.key) + ": " + formatStoredValue(companion, maxValueLength),
                          getTheme().muted, true}});
        for (const QByteArray& companion : listUnreadableCompanions(leadingState.snapshot).mid(0, maxDetailRows))
            rows.append({{"?"}, {Tr::tr("%1 cannot be read").arg(formatKey(companion)), getTheme().warning}});
    }
    m_nodeTable->setRows(rows);
}

void LockDetail::showParticipants(const LockRecord& record)
{
    QList<ReadOnlyTable::Row> rows;
    const auto addClientRow = [&](const QByteArray& owner) {
        if (const QList<Client> clients = record.lock.findClients(owner); !clients.isEmpty())
            rows.append({{}, {formatClientOrigin(clients), getTheme().muted}});
    };
    for (const Holder& holder : record.getState().holders.mid(0, maxDetailRows)) {
        const QString role = record.goneAt                         ? Tr::tr("held")
                             : holder.role == Holder::Role::Reader ? Tr::tr("reads")
                                                                   : Tr::tr("holds");
        rows.append({{role, getTheme().muted},
                     {formatLabel(holder)},
                     {formatHolderNote(holder), holder.hasExpired ? getTheme().warning : getTheme().muted}});
        addClientRow(holder.owner);
    }
    for (int queuePosition = 1; const Waiter& waiter : record.getState().queue.mid(0, maxDetailRows)) {
        rows.append({{Tr::tr("waits, no. %1").arg(queuePosition++), getTheme().muted},
                     {formatLabel(waiter)},
                     {formatWaiterNote(waiter), getTheme().muted}});
        addClientRow(waiter.owner);
    }

    if (record.getState().queue.isEmpty() && !record.goneAt) {
        for (const Participant& waiter : record.lock.getTracedWaiters()) {
            rows.append({{Tr::tr("seen waiting"), getTheme().muted}, {formatLabel(Holder{waiter.owner})}});
            addClientRow(waiter.owner);
        }
        const std::optional<qint64> waiterCount = record.getState().waiterCount;
        rows.append({{Tr::tr("waits"), getTheme().muted},
                     {!waiterCount ? Tr::tr("unknown: Redis has no record of this lock's waiters")
                      : record.lock.getLeadingNode().isWaiterCountPartial
                          ? Tr::tr("at least %1: a node that may have more does not respond").arg(*waiterCount)
                      : *waiterCount == 0 ? Tr::tr("nobody")
                                          : formatPlural(*waiterCount, Tr::tr("%1 client listens for its release"),
                                                         Tr::tr("%1 clients listen for its release"))}});
    }
    m_participantTable->setRows(rows);
}

void LockDetail::showTimeline()
{
    const QList<EventSummary> eventSummaries = summariseEvents(m_events);
    QList<ReadOnlyTable::Row> rows;
    for (auto eventSummary = eventSummaries.rbegin();
         eventSummary != eventSummaries.rend() && rows.size() < maxDetailRows; ++eventSummary) {
        const bool isWarning = eventSummary->kind >= Event::Kind::Finding && eventSummary->kind != Event::Kind::NodeUp;
        rows.append({{formatTimeOfDay(eventSummary->time.toMSecsSinceEpoch()), getTheme().muted},
                     {eventSummary->text, isWarning ? getTheme().warning : QColor()}});
    }
    m_timelineTable->setRows(rows);
}

} // namespace lockscope
