#include "tests/bench/BusyWindow.h"

#include "core/locks/inspect/Inspector.h"
#include "ui/locks/LockTable.h"

#include <QLineEdit>
#include <QRandomGenerator>
#include <QScrollBar>

namespace lockscope::test {

BusyWindow::BusyWindow()
{
    m_window.show();
    runEventLoopFor(200ms);
    m_lastHeartbeat = Clock::now();
    m_heartbeatTimer.setTimerType(Qt::PreciseTimer);
    m_heartbeatTimer.callOnTimeout([this] {
        const auto heartbeatInterval = Clock::now() - std::exchange(m_lastHeartbeat, Clock::now());
        m_maxStallMs = std::max(m_maxStallMs, Seconds(heartbeatInterval).count() * 1000);
    });
    m_heartbeatTimer.start(2ms);

    m_session.open({.endpoints = {m_server.endpoint()}});
    while (m_window.findChild<LockTable*>()->getLockModel().rowCount() < 100'000)
        runEventLoopFor(50ms);
    connect(&m_session.inspector()->getStore(), &LockStore::eventAdded, this, [this] { ++m_observedChangeCount; });

    m_startTime = now();
    m_changeTimer.callOnTimeout(this, &BusyWindow::sendChanges);
    m_changeTimer.start(10ms);
    m_inputTimer.callOnTimeout(this, &BusyWindow::simulateUserInput);
    m_inputTimer.start(100ms);
}

void BusyWindow::sendChanges()
{
    // Sends one change per elapsed millisecond, alternating between a renewal and an owner change.
    static QRandomGenerator random(1);
    QList<Command> commands;
    for (; m_sentChangeCount < (now() - m_startTime).count(); ++m_sentChangeCount) {
        const QByteArray key = "lock:job:" + QByteArray::number(random.bounded(100'000));
        const QByteArray token = QUuid::createUuid().toByteArray(QUuid::WithoutBraces);
        commands.append(m_sentChangeCount % 2 == 0 ? Command{"EXPIRE", key, "7200"}
                                                   : Command{"SET", key, token, "EX", "7200"});
    }
    m_writer.sendPipeline(commands, {});
}

void BusyWindow::simulateUserInput()
{
    auto* table = m_window.findChild<LockTable*>();
    QScrollBar* scrollBar = table->verticalScrollBar();
    scrollBar->setValue((scrollBar->value() + 997) % (scrollBar->maximum() + 1));
    if (++m_inputTickCount % 10 != 0)
        return;

    const int elapsedSeconds = m_inputTickCount / 10;
    if (elapsedSeconds % 2 == 0)
        table->sortByColumn(elapsedSeconds / 2 % LockModel::ColumnCount,
                            elapsedSeconds % 6 == 0 ? Qt::DescendingOrder : Qt::AscendingOrder);
    else
        m_window.findChild<QLineEdit*>("filter")->setText(
            QStringList{"job:1", "", "", "no such", ""}.at(elapsedSeconds / 2 % 5));
    table->selectRow(scrollBar->value());
}

} // namespace lockscope::test
