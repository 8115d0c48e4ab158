#include "core/locks/inspect/discovery/JobQueueScanner.h"

#include <QRegularExpression>

namespace lockscope {
namespace {

constexpr qsizetype jobsPerPage = 250;
constexpr Millis requestRetention = 2min;

} // namespace

/// One scan. It visits the queues in the order in which jobs pass through them, and reads each from its insertion end,
/// so that a job that moves during the scan is found twice instead of missed. Deletes itself.
class JobQueueScanner::ScanTask : public QObject {
public:
    ScanTask(JobQueueScanner& scanner, const JobQueueKeys& jobQueues, CommandSender sender, QObject* parent,
             std::function<void()> callback)
        : QObject(parent)
        , m_scanner(scanner)
        , m_sender(std::move(sender))
        , m_callback(std::move(callback))
        // A running job is stored as JSON inside JSON, so its quotes may be escaped.
        , m_idRegex(u'"' + QRegularExpression::escape(QString::fromLatin1(jobQueues.idField))
                    + R"re(\\*"\s*:\s*\\*"([^"\\]{1,128}))re")
        , m_remainingQueues(jobQueues.keyTemplates)
        , m_missingCount(scanner.m_requestedAtById.size())
    {
        for (const QByteArray& id : scanner.m_requestedAtById.keys())
            m_queueKeysByJob.insert(id, {});
        scanNextQueue();
    }

private:
    void send(const Command& command, void (ScanTask::*handler)(const Reply&))
    {
        const auto onReplies = [this, handler](const Result<Replies>& replies) {
            if (replies && !replies->first().isError())
                return (this->*handler)(replies->first());
            m_isComplete = false;
            scanNextQueue();
        };
        m_sender({{command.at(1), command}}, {this, onReplies});
    }

    void scanNextQueue()
    {
        if (m_remainingQueues.isEmpty() || m_missingCount == 0 || m_jobCount >= maxJobCount)
            return finish();
        m_currentQueue = m_remainingQueues.takeFirst();
        m_cursor = "0";
        if (m_currentQueue.setKey.isEmpty())
            send({"TYPE", m_currentQueue.prefix}, &ScanTask::onType);
        else
            send({"SCARD", m_currentQueue.setKey}, &ScanTask::onSetSize);
    }

    void onSetSize(const Reply& size)
    {
        m_isComplete = m_isComplete && size.integer <= maxQueueCount;
        size.integer > maxQueueCount ? scanNextQueue() : send({"SMEMBERS", m_currentQueue.setKey}, &ScanTask::onSet);
    }

    void onSet(const Reply& members)
    {
        for (const Reply& member : members.elements)
            m_remainingQueues.prepend({m_currentQueue.prefix + member.bytes + m_currentQueue.suffix});
        scanNextQueue();
    }

    void onType(const Reply& type)
    {
        m_type = type.bytes;
        requestPage();
    }

    void requestPage()
    {
        const QByteArray& key = m_currentQueue.prefix;
        const QByteArray lastIndex = QByteArray::number(m_cursor.toLongLong() + jobsPerPage - 1);
        if (m_type == "list")
            send({"LRANGE", key, m_cursor, lastIndex}, &ScanTask::onRange);
        else if (m_type == "zset")
            send({"ZRANGE", key, QByteArray::number(-lastIndex.toLongLong() - 1),
                  QByteArray::number(-m_cursor.toLongLong() - 1)},
                 &ScanTask::onRange);
        else if (m_type == "hash")
            send({"HSCAN", key, m_cursor, "COUNT", QByteArray::number(jobsPerPage)}, &ScanTask::onScanned);
        else
            scanNextQueue();
    }

    void onRange(const Reply& jobs)
    {
        const bool isFull = jobs.elements.size() == jobsPerPage;
        processPage(jobs.elements, isFull ? QByteArray::number(m_cursor.toLongLong() + jobsPerPage) : QByteArray("0"));
    }

    void onScanned(const Reply& page) { processPage(page[1].elements, page[0].bytes); }

    void processPage(const Replies& jobs, const QByteArray& cursor)
    {
        for (const Reply& job : jobs) {
            for (const QRegularExpressionMatch& match : m_idRegex.globalMatch(QString::fromLatin1(job.bytes))) {
                if (const auto it = m_queueKeysByJob.find(match.capturedView(1).toLatin1());
                    it != m_queueKeysByJob.end())
                    m_missingCount -= std::exchange(*it, m_currentQueue.prefix).isEmpty();
            }
        }
        m_jobCount += std::max<qsizetype>(jobs.size(), 1);
        m_cursor = cursor;
        m_cursor == "0" || m_missingCount == 0 || m_jobCount >= maxJobCount ? scanNextQueue() : requestPage();
    }

    void finish()
    {
        m_scanner.m_queueKeysByJob = m_queueKeysByJob;
        m_scanner.m_isComplete = m_isComplete && m_jobCount < maxJobCount;
        m_scanner.m_dueAt = now() + std::max<Millis>(20 * (now() - m_startedAt), 500ms);
        deleteLater();
        m_callback();
    }

    JobQueueScanner& m_scanner;
    CommandSender m_sender;
    std::function<void()> m_callback;
    QRegularExpression m_idRegex;
    QList<JobQueueKeys::KeyTemplate> m_remainingQueues;
    JobQueueKeys::KeyTemplate m_currentQueue;
    QByteArray m_type;
    QByteArray m_cursor;
    QHash<QByteArray, QByteArray> m_queueKeysByJob;
    qsizetype m_missingCount;
    qsizetype m_jobCount = 0;
    bool m_isComplete = true;
    Instant m_startedAt = now();
};

void JobQueueScanner::requestJobs(const QByteArrayList& ids)
{
    for (const QByteArray& id : ids)
        m_requestedAtById[id] = now();
}

void JobQueueScanner::startScan(const JobQueueKeys& jobQueues, const CommandSender& sender, QObject* context,
                                const std::function<void()>& callback)
{
    m_requestedAtById.removeIf(
        [cutoff = now() - requestRetention](QHash<QByteArray, Instant>::iterator it) { return *it < cutoff; });
    new ScanTask(*this, jobQueues, sender, context, callback);
}

KeyReadResult JobQueueScanner::getReadResult(const QByteArrayList& ids) const
{
    KeySnapshot jobsHash{JobQueueKeys::companionKey, KeyType::Hash};
    for (const QByteArray& id : ids) {
        if (!m_queueKeysByJob.contains(id) || !m_queueKeysByJob.value(id).isEmpty())
            jobsHash.members.append({id, m_queueKeysByJob.value(id)});
    }
    if (jobsHash.members.size() < ids.size() && !m_isComplete)
        return {jobsHash.key, KeyReadError{KeyReadError::Cause::RetryNeeded}};
    return jobsHash.members.isEmpty() ? KeyReadResult{jobsHash.key, KeyAbsent()}
                                      : KeyReadResult{jobsHash.key, jobsHash};
}

} // namespace lockscope
