#include "core/sandbox/ReplyPoller.h"

#include "core/base/Bytes.h"
#include "core/base/Time.h"
#include "core/base/Tr.h"

#include <QTimer>

namespace lockscope {
namespace {

class ReplyPoller : public QObject {
public:
    ReplyPoller(Connection& connection, Command command, QByteArray expectedText, Callback<Result<void>> callback)
        : QObject(&connection)
        , m_connection(connection)
        , m_command(std::move(command))
        , m_expectedText(std::move(expectedText))
        , m_callback(std::move(callback))
    {
        sendCommand();
    }

private:
    static constexpr Millis timeout = 20s;
    static constexpr Millis pollInterval = 50ms;

    void sendCommand()
    {
        m_connection.retryNow();
        m_connection.send(m_command, {this, &ReplyPoller::onReply});
    }

    void onReply(const Result<Reply>& reply)
    {
        if (reply && reply->bytes.contains(m_expectedText))
            m_callback.post({});
        else if (now() > m_deadline)
            m_callback.post(fail(reply ? formatTimeoutError() : reply.error().message));
        else if (m_callback.context())
            return QTimer::singleShot(pollInterval, this, &ReplyPoller::sendCommand);
        deleteLater();
    }

    QString formatTimeoutError() const
    {
        return Tr::tr("The private server's reply to %1 did not contain \"%2\" within %3.")
            .arg(toDisplayText(m_command.join(' ')), toDisplayText(m_expectedText), formatDuration(timeout));
    }

    Connection& m_connection;
    Command m_command;
    QByteArray m_expectedText;
    Callback<Result<void>> m_callback;
    Instant m_deadline = now() + timeout;
};

} // namespace

void pollUntil(Connection& connection, const Command& command, const QByteArray& expectedText,
               const Callback<Result<void>>& callback)
{
    new ReplyPoller(connection, command, expectedText, callback);
}

} // namespace lockscope
