#include "core/locks/release/Journal.h"

#include "core/base/ApplicationInfo.h"
#include "core/base/Files.h"
#include "core/base/Platform.h"
#include "core/base/SerialExecutor.h"
#include "core/base/Tr.h"

#include <QFile>
#include <QJsonDocument>

namespace lockscope {

namespace {

constexpr int journalVersion = 1;

/// The journal has a dedicated thread, so that a release never queues behind other I/O.
SerialExecutor& getJournalExecutor()
{
    static auto* const executor = new SerialExecutor(QCoreApplication::instance());
    return *executor;
}

Result<void> appendJournalLine(const QString& path, const QByteArray& line)
{
    return appendLines(path, line).transform_error([](const Error& error) {
        return Error{Error::Kind::Rejected, Tr::tr("The journal cannot be written. %1").arg(error.message)};
    });
}

Result<JournalContents> readJournalFile(const QString& path)
{
    QFile file(path);
    if (!file.exists())
        return JournalContents();
    if (!file.open(QIODevice::ReadOnly))
        return fail(Tr::tr("The journal %1 cannot be read: %2").arg(path, file.errorString()));

    JournalContents contents;
    QHash<QString, qsizetype> indexById;
    for (const QByteArray& line : file.readAll().split('\n')) {
        if (line.trimmed().isEmpty())
            continue;
        const QJsonObject record = QJsonDocument::fromJson(line).object();
        const QString id = record["id"].toString();
        if (record["version"].toInt() > journalVersion) {
            ++contents.newerLineCount;
        } else if (const std::optional<JournalEntry> entry = intentFromJson(record)) {
            indexById.insert(id, contents.entries.size());
            contents.entries += *entry;
        } else if (indexById.contains(id)) {
            applyOutcomeJson(contents.entries[indexById.value(id)], record);
        } else {
            ++contents.corruptLineCount;
        }
    }
    return contents;
}

} // namespace

QString getJournalPath()
{
    return getDataPath("journal.jsonl");
}

QString getCurrentUser()
{
    return platform::getUserName() + u'@' + QSysInfo::machineHostName();
}

void appendToJournal(const QJsonObject& record, const Callback<Result<void>>& callback)
{
    QJsonObject versionedRecord = record;
    versionedRecord["version"] = journalVersion;
    const QByteArray line = QJsonDocument(versionedRecord).toJson(QJsonDocument::Compact) + '\n';
    getJournalExecutor().runTask([path = getJournalPath(), line] { return appendJournalLine(path, line); }, callback);
}

Result<JournalContents> readJournal()
{
    return readJournalFile(getJournalPath());
}

void readJournal(const Callback<Result<JournalContents>>& callback)
{
    getJournalExecutor().runTask([path = getJournalPath()] { return readJournalFile(path); }, callback);
}

} // namespace lockscope
