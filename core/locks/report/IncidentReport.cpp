#include "core/locks/report/IncidentReport.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/base/Unprintable.h"
#include "core/locks/inspect/findings/Finding.h"
#include "core/locks/inspect/findings/MuteState.h"
#include "core/locks/release/LockName.h"
#include "core/locks/release/PlanFormatting.h"
#include "core/locks/report/CoverageWarnings.h"
#include "core/locks/report/LockFormatting.h"
#include "core/locks/report/RecordMask.h"
#include "core/locks/report/UndecidedLocks.h"

#include <QRegularExpression>

namespace lockscope {
namespace {

constexpr qsizetype maxReportedValueLength = 400;

/// Builds a Markdown document, and escapes all markup in the text arguments.
class MarkdownWriter {
public:
    explicit MarkdownWriter(SecretMask mask)
        : m_mask(std::move(mask))
    {
    }

    void addHeading(int level, const QString& text) { addBlock(QString(level, u'#') + u' ' + escapeText(text)); }
    void addParagraph(const QString& text) { addBlock(escapeText(text)); }

    void addList(QStringList items)
    {
        for (QString& item : items)
            item = "- " + escapeText(item);
        addBlock(items.join(u'\n'));
    }

    /// The first of `rows` is the header.
    void addTable(QList<QStringList> rows)
    {
        QStringList lines;
        for (QStringList& cells : rows) {
            std::ranges::transform(cells, cells.begin(), std::bind_front(&MarkdownWriter::escapeText, this));
            lines += "| " + cells.join(" | ") + " |";
        }
        lines.insert(1, u'|' + QString("---|").repeated(rows.first().size()));
        addBlock(lines.join(u'\n'));
    }

    QString toMarkdown() const { return m_blocks.join("\n\n") + u'\n'; }

private:
    QString escapeText(const QString& text) const
    {
        static const QRegularExpression markupPattern(R"(([\\`*_\[\]<>|#&~]))");
        return escapeUnprintable(m_mask(text), EscapeScope::ControlCharacters)
            .replace(markupPattern, R"(\\1)")
            .replace(u'\n', u' ')
            .replace(u'\r', u' ');
    }

    void addBlock(const QString& block)
    {
        if (!block.isEmpty())
            m_blocks += block;
    }

    SecretMask m_mask;
    QStringList m_blocks;
};

QString formatInstant(Instant instant, const Timestamp& clock)
{
    return formatIsoTime(clock.withInstant(instant).epochMs);
}

QList<QStringList> buildTimelineRows(const QList<Event>& events)
{
    QList<QStringList> rows{{Tr::tr("Time (UTC)"), Tr::tr("Event")}};
    for (const EventSummary& eventSummary : summariseEvents(events))
        rows += QStringList{eventSummary.time.toString(Qt::ISODateWithMs), eventSummary.text};
    return rows;
}

void writeHoldDetails(MarkdownWriter& writer, const LockRecord& record, const Timestamp& clock)
{
    QStringList listItems;
    for (const Holder& holder : record.getState().holders.mid(0, 20)) {
        const QString itemTemplate =
            record.goneAt ? Tr::tr("Last held by: %1 (stored as %2)") : Tr::tr("Held by: %1 (stored as %2)");
        listItems += itemTemplate.arg(formatLabel(holder), toDisplayText(holder.owner, maxReportedValueLength));
        if (const QList<Client> clients = record.lock.findClients(holder.owner); !clients.isEmpty())
            listItems += Tr::tr("Client: %1").arg(formatClientDetails(clients));
    }
    for (const Participant& waiter : record.lock.getTracedWaiters().mid(0, 20))
        listItems += Tr::tr("Seen waiting: %1, on %2")
                         .arg(formatLabel(Holder{waiter.owner}), formatClientOrigin(waiter.clients));
    if (record.goneAt) {
        listItems.prepend(Tr::tr("Free since: %1").arg(formatInstant(*record.goneAt, clock)));
    } else {
        listItems += {Tr::tr("Count: %1").arg(formatHoldCount(record)),
                      Tr::tr("Lease left: %1").arg(formatLockLease(record, clock.monotonic)),
                      Tr::tr("Waiters: %1").arg(formatWaiterCount(record))};
    }
    writer.addList(listItems);
    writer.addParagraph(describeHoldHistory(record));
    if (!record.goneAt && hasUnknownAge(record))
        writer.addParagraph(Tr::tr("age unknown: may be stuck"));
    for (const Finding& finding : buildFindings(record)) {
        writer.addHeading(3, QStringLiteral("%1 (%2, %3)")
                                 .arg(appendMuteState(finding.title, finding.muteState), finding.id,
                                      getSeverityName(finding.severity)));
        writer.addParagraph(finding.formatMessage());
    }
}

/// Uses only `entry`, which has the values stored just before the write, regardless of the lock's current state.
void writeJournalEntry(MarkdownWriter& writer, const JournalEntry& entry)
{
    writer.addHeading(
        3, QStringLiteral("%1: %2").arg(entry.time.toUTC().toString(Qt::ISODateWithMs), entry.formatOutcome()));
    QStringList listItems{Tr::tr("Action: %1").arg(getRemedyTitle(entry.remedy.kind)),
                          Tr::tr("By: %1, through %2").arg(entry.user, entry.connectionName)};
    if (!entry.ownerLabel.isEmpty())
        listItems += Tr::tr("Owner: %1").arg(entry.ownerLabel);
    if (!entry.clients.isEmpty())
        listItems += Tr::tr("Client: %1").arg(formatClientDetails(entry.clients));
    if (!entry.note.isEmpty())
        listItems += Tr::tr("Note: %1").arg(entry.note);
    for (const JournalEntry::PreviousState& previousState : entry.previousStates) {
        for (const KeySnapshot& snapshot : previousState.keys)
            listItems += Tr::tr("Before, on %1: %2")
                             .arg(formatNodeName(previousState.address, previousState.database),
                                  describeKeySnapshot(snapshot, maxReportedValueLength));
    }
    writer.addList(listItems);
}

void writeJournalEntries(MarkdownWriter& writer, const Result<JournalContents>& journal, const Lock& lock)
{
    if (!journal)
        return writer.addParagraph(journal.error().message);
    QList<JournalEntry> entries = journal->entries;
    entries.removeIf([&lock](const JournalEntry& entry) { return !isEntryForLock(entry, lock); });
    if (entries.isEmpty())
        return writer.addParagraph(Tr::tr("The journal has none for this key."));
    for (const JournalEntry& entry : std::as_const(entries))
        writeJournalEntry(writer, entry);
}

} // namespace

IncidentReport::IncidentReport(const LockSource& source, const LockRecord& record)
    : IncidentReport(source, record.lock, &record)
{
}

IncidentReport::IncidentReport(const LockSource& source, const Lock& lock)
    : IncidentReport(source, lock, nullptr)
{
}

IncidentReport::IncidentReport(const LockSource& source, const Lock& lock, const LockRecord* record)
    : m_lock(lock)
    , m_mask(record ? createSecretMask(*record) : SecretMask({}, lock.id.key))
{
    const Timestamp clock = source.getCurrentTime();
    MarkdownWriter writer(m_mask);
    writer.addHeading(1, Tr::tr("Lock report: %1").arg(formatLockName(lock)));

    QStringList listItems{Tr::tr("Connection: %1").arg(source.getSummary().title),
                          (source.isLive() ? Tr::tr("Written: %1") : Tr::tr("From a recording, as of %1"))
                              .arg(formatIsoTime(clock.epochMs))};
    if (record)
        listItems += Tr::tr("Format: %1").arg(describeLockFormat(*record));
    writer.addList(listItems);
    if (const RecordPtr recordWithFindings = record ? record->lastUnhealthyRecord : nullptr) {
        writer.addHeading(2, Tr::tr("The hold with the finding, as last seen at %1")
                                 .arg(formatInstant(recordWithFindings->getOldestReadTime(), clock)));
        writeHoldDetails(writer, *recordWithFindings, clock.withInstant(recordWithFindings->getOldestReadTime()));
    }
    m_textBeforeReleases = std::exchange(writer, MarkdownWriter(m_mask)).toMarkdown();

    writer.addHeading(2, source.isLive() ? Tr::tr("Now") : Tr::tr("At that time"));
    if (record)
        writeHoldDetails(writer, *record, clock);
    else if (lock.isFreeOnAllNodes())
        writer.addParagraph(Tr::tr("No lock was found under this key."));
    else
        writer.addParagraph(Tr::tr("Whether it is held is not known."));

    writer.addHeading(2, Tr::tr("State by node"));
    QList<QStringList> nodeRows{{Tr::tr("Node"), Tr::tr("Stored value"), Tr::tr("TTL"), Tr::tr("Read at")}};
    for (const NodeLockState& nodeLock : lock.nodeLocks) {
        const bool isKnown = nodeLock.state != NodeLockState::State::Unknown;
        const QString ttl = nodeLock.state != NodeLockState::State::Held ? QString()
                            : nodeLock.lock->ttl                         ? formatDuration(*nodeLock.lock->ttl)
                                                                         : Tr::tr("never expires");
        nodeRows += QStringList{formatNodeName(nodeLock.address, nodeLock.database),
                                formatNodeValue(nodeLock, maxReportedValueLength), ttl,
                                isKnown ? formatInstant(nodeLock.readAt, clock) : QString()};
    }
    writer.addTable(nodeRows);
    writer.addList(listCoverageWarnings(source) + source.getWarnings());

    if (record) {
        writer.addHeading(2, Tr::tr("Timeline"));
        writer.addTable(buildTimelineRows(source.getStore().timeline().getLockEvents(lock.id)));
    }
    m_textAfterReleases = writer.toMarkdown();
}

QString IncidentReport::formatMarkdown(const Result<JournalContents>& journal) const
{
    MarkdownWriter releasesWriter(m_mask);
    releasesWriter.addHeading(2, Tr::tr("Releases"));
    writeJournalEntries(releasesWriter, journal, m_lock);
    return m_textBeforeReleases + u'\n' + releasesWriter.toMarkdown() + u'\n' + m_textAfterReleases;
}

QString formatIncidentReports(const QList<IncidentReport>& reports, const Result<JournalContents>& journal)
{
    QStringList documents;
    for (const IncidentReport& report : reports)
        documents += report.formatMarkdown(journal);
    return documents.join(u'\n');
}

} // namespace lockscope
