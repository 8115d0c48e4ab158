#include "core/base/QueuedWriter.h"

#include <QFile>

#include <cerrno>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace lockscope {

struct QueuedWriter::State {
    std::mutex mutex;
    std::condition_variable changed;
    std::deque<QByteArray> queue;
    qsizetype pendingBytes = 0; ///< Bytes that are queued or being written.
    int errorNumber = 0;
    bool isFull = false;
    bool isClosed = false;
};

QueuedWriter::QueuedWriter(int descriptor)
    : m_state(std::make_shared<State>())
{
    std::thread(&QueuedWriter::writeQueue, descriptor, m_state).detach();
}

QueuedWriter::~QueuedWriter()
{
    const std::scoped_lock lock(m_state->mutex);
    m_state->isClosed = true;
    m_state->changed.notify_one();
}

bool QueuedWriter::write(const QByteArray& bytes)
{
    const std::scoped_lock lock(m_state->mutex);
    m_state->isFull = m_state->pendingBytes > (m_state->isFull ? maxQueuedBytes / 2 : maxQueuedBytes);
    if (m_state->isFull)
        return false;
    m_state->queue.push_back(bytes);
    m_state->pendingBytes += bytes.size();
    m_state->changed.notify_one();
    return true;
}

bool QueuedWriter::isDrained() const
{
    const std::scoped_lock lock(m_state->mutex);
    return m_state->pendingBytes == 0;
}

int QueuedWriter::getError() const
{
    const std::scoped_lock lock(m_state->mutex);
    return m_state->errorNumber;
}

void QueuedWriter::writeQueue(int descriptor, const std::shared_ptr<State>& state)
{
    QFile file;
    const bool isOpen = file.open(descriptor, QIODevice::WriteOnly | QIODevice::Unbuffered);
    std::unique_lock lock(state->mutex);
    while (true) {
        state->changed.wait(lock, [&] { return state->isClosed || !state->queue.empty(); });
        if (state->isClosed)
            return;
        const QByteArray bytes = std::move(state->queue.front());
        state->queue.pop_front();
        lock.unlock();
        const int errorNumber = !isOpen ? EBADF : file.write(bytes) == bytes.size() ? 0 : errno;
        lock.lock();
        state->pendingBytes -= bytes.size();
        if (state->errorNumber == 0)
            state->errorNumber = errorNumber;
    }
}

} // namespace lockscope
