#pragma once

#include <QByteArray>

#include <memory>

namespace lockscope {

/// Writes to a file descriptor on a dedicated thread, so that a stalled reader never blocks the caller. The destructor
/// does not wait for the queue to drain.
class QueuedWriter {
public:
    static constexpr qsizetype maxQueuedBytes = 8 * 1024 * 1024;

    explicit QueuedWriter(int descriptor);
    ~QueuedWriter();
    Q_DISABLE_COPY_MOVE(QueuedWriter)

    /// Returns false and drops `bytes` if the queue is full. The queue then stays full until it has drained to half of
    /// maxQueuedBytes.
    bool write(const QByteArray& bytes);
    /// Returns whether every queued write has completed or failed.
    bool isDrained() const;
    /// Returns the errno of the first failed write, or 0.
    int getError() const;

private:
    struct State;
    static void writeQueue(int descriptor, const std::shared_ptr<State>& state);

    std::shared_ptr<State> m_state; ///< Shared with the writer thread, which may block indefinitely.
};

} // namespace lockscope
