#pragma once

#include "core/locks/inspect/discovery/KeyReader.h"

#include <QSet>

namespace lockscope {

/// Locates jobs in a library's queues. Queues can be long, so the scanner reads small pages, stops when all jobs are
/// found, and runs for at most 5% of the time. Between scans, it returns the results of the last one.
class JobQueueScanner {
public:
    static constexpr qsizetype maxQueueCount = 500;
    static constexpr qsizetype maxJobCount = 100'000;

    /// Adds `ids` to the jobs to search for. An id is dropped unless it is requested again within 2 minutes.
    void requestJobs(const QByteArrayList& ids);
    bool isDue() const { return now() >= m_dueAt; }
    /// The scanner must outlive `context`. Destroying `context` cancels the scan.
    void startScan(const JobQueueKeys& jobQueues, const CommandSender& sender, QObject* context,
                   const std::function<void()>& callback);

    /// See JobQueueKeys::companionKey.
    KeyReadResult getReadResult(const QByteArrayList& ids) const;

private:
    class ScanTask;

    QHash<QByteArray, Instant> m_requestedAtById;
    /// For each job that the last scan searched for. The value is empty if the job was not found.
    QHash<QByteArray, QByteArray> m_queueKeysByJob;
    bool m_isComplete = true;
    Instant m_dueAt;
};

} // namespace lockscope
