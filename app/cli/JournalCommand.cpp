#include "app/cli/Console.h"
#include "app/cli/Invocation.h"
#include "app/cli/Redaction.h"
#include "core/base/Bytes.h"
#include "core/locks/release/Journal.h"

#include <QJsonArray>

namespace lockscope::cli {
namespace {

void printJournalEntries(const QList<JournalEntry>& entries)
{
    if (entries.isEmpty())
        return printLine("The journal has no entries.");
    QList<QList<Cell>> rows(1);
    for (const char* title : {"TIME", "USER", "CONNECTION", "ACTION", "LOCK", "OWNER", "OUTCOME", "NOTE"})
        rows.first().append({title, TextStyle::Dim});
    for (const JournalEntry& entry : entries) {
        rows.append({{formatDateTime(entry.time.toMSecsSinceEpoch())},
                     {toDisplayText(entry.user.toUtf8())},
                     {toDisplayText(entry.connectionName.toUtf8())},
                     {getStableId(entry.remedy.kind)},
                     {entry.formatLock(), TextStyle::Bold},
                     {toDisplayText(entry.remedy.owner, 100)},
                     {entry.formatOutcome()},
                     {toDisplayText(entry.note.toUtf8())}});
    }
    printTable(rows);
}

} // namespace

ExitCode runJournalCommand(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.setApplicationDescription("Lists every remedy that this account confirmed, oldest first.");
    parser.addOption({"csv", "Print CSV, with session ids masked."});
    if (const auto exitCode = parseArguments(parser, arguments, CommandCategory::Locks))
        return *exitCode;
    if (!parser.positionalArguments().isEmpty())
        return reportError(ExitCode::UsageError, "journal takes no target: one journal covers all connections.");
    const Result<JournalContents> journal = readJournal();
    if (!journal)
        return reportError(ExitCode::Unknown, journal.error().message);

    for (const JournalEntry& entry : journal->entries)
        registerSecrets(entry.format, entry.key);
    if (parser.isSet("csv"))
        printBytes(exportJournalCsv(journal->entries));
    else if (parser.isSet("json"))
        printJson({{"entries", journalToJson(journal->entries)}});
    else
        printJournalEntries(journal->entries);
    if (journal->corruptLineCount + journal->newerLineCount == 0)
        return ExitCode::Success;
    return reportError(ExitCode::Unknown,
                       QStringLiteral("Lines that were skipped: %1 damaged, and %2 from a newer Lockscope.")
                           .arg(journal->corruptLineCount)
                           .arg(journal->newerLineCount));
}

} // namespace lockscope::cli
