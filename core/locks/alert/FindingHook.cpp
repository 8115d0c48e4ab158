#include "core/locks/alert/FindingHook.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QStandardPaths>

namespace lockscope {

Result<QString> FindingHook::resolveProgram(const QString& program)
{
    QString path =
        QStandardPaths::findExecutable(program.contains(u'/') ? QFileInfo(program).absoluteFilePath() : program);
    if (path.isEmpty() || program.isEmpty()) {
        return fail(
            Tr::tr("\"%1\" is not a program that can be run. It gets no shell and no arguments: put those in a script.")
                .arg(program));
    }
    return path;
}

FindingHook::FindingHook(const QString& path)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.remove("REDISCLI_AUTH");
    m_process.setProcessEnvironment(environment);
    m_process.setProgram(path);
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    connect(&m_process, &QProcess::readyRead, this, [this] {
        for (const QByteArray& line : m_process.readAll().trimmed().split('\n'))
            emit messageLogged(toDisplayText(line, 1000));
    });
    connect(&m_process, &QProcess::stateChanged, this, &FindingHook::onProcessStateChanged, Qt::QueuedConnection);
    m_timeoutTimer.callOnTimeout(this, [this] {
        emit messageLogged(
            Tr::tr("%1 timed out after %2 and was stopped.").arg(m_process.program(), formatDuration(runTimeout)));
        m_process.kill();
    });
}

void FindingHook::processEvent(const QJsonObject& event)
{
    if ((event["event"] != "finding" && event["event"] != "node-down") || event["muted"].toBool())
        return;
    if (m_queuedEvents.size() < maxQueuedEvents)
        m_queuedEvents.enqueue(event);
    else if (m_droppedCount++ == 0)
        emit messageLogged(Tr::tr("%1 is too slow, so events are dropped.").arg(m_process.program()));
    m_hasDroppedEvents |= m_droppedCount > 0;
    if (!m_timeoutTimer.isActive())
        runNextEvent();
}

void FindingHook::runNextEvent()
{
    m_timeoutTimer.start(runTimeout);
    m_process.start();
    m_process.write(QJsonDocument(m_queuedEvents.dequeue()).toJson(QJsonDocument::Compact) + '\n');
    m_process.closeWriteChannel();
}

void FindingHook::onProcessStateChanged()
{
    if (m_process.state() != QProcess::NotRunning || !m_timeoutTimer.isActive())
        return;
    m_timeoutTimer.stop();
    if (m_process.error() == QProcess::FailedToStart || m_process.exitStatus() == QProcess::CrashExit)
        emit messageLogged(m_process.program() + ": " + m_process.errorString());
    else if (m_process.exitCode() != 0)
        emit messageLogged(
            Tr::tr("%1 exited with status %2.").arg(m_process.program(), QString::number(m_process.exitCode())));
    if (!m_queuedEvents.isEmpty())
        return runNextEvent();
    if (const qsizetype droppedCount = std::exchange(m_droppedCount, 0); droppedCount > 0)
        emit messageLogged(Tr::tr("%1 missed %2 events.").arg(m_process.program(), QString::number(droppedCount)));
    emit becameIdle();
}

} // namespace lockscope
