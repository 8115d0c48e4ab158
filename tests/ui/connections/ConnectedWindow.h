#pragma once

#include "core/session/Session.h"
#include "tests/support/Await.h"
#include "ui/MainWindow.h"
#include "ui/locks/LockModel.h"

#include <QAction>
#include <QDialog>

namespace lockscope::test {

/// A visible main window with its own session.
struct ConnectedWindow {
    ConnectedWindow() { window.show(); }

    template <class T>
    T* findWidget(const char* name = "") const
    {
        return window.findChild<T*>(*name ? QString(name) : QString());
    }

    /// Waits until a dialog named `name` is visible and returns the dialog. Aborts on timeout.
    QDialog* waitForDialog(const char* name) const
    {
        QDialog* visibleDialog = nullptr;
        const auto isShown = [&] {
            for (QDialog* candidate : window.findChildren<QDialog*>(name))
                visibleDialog = candidate->isVisible() ? candidate : visibleDialog;
            return visibleDialog != nullptr;
        };
        if (!waitUntil(isShown))
            qFatal("The dialog %s was not shown", name);
        return visibleDialog;
    }

    QList<RecordPtr> findRecords(const QByteArray& key) const
    {
        QList<RecordPtr> records = findWidget<LockModel>()->getRecords();
        records.removeIf([&key](const RecordPtr& record) { return record->lock.id.key != key || record->goneAt; });
        return records;
    }

    /// Waits until the table has exactly one row for `key`, which is not stale and is on `address` unless that is
    /// empty. Returns false on timeout.
    bool waitForLiveRow(const QByteArray& key, const QString& address = {}) const
    {
        return waitUntil(
            [&] {
                const QList<RecordPtr> records = findRecords(key);
                return records.size() == 1 && !records.first()->lock.isStale()
                       && (address.isEmpty() || records.first()->lock.nodeLocks.first().address == address);
            },
            1min);
    }

    bool waitForStaleRow(const QByteArray& key) const
    {
        return waitUntil([&] { return findRecords(key).size() == 1 && findRecords(key).first()->lock.isStale(); });
    }

    Session session;
    MainWindow window{session};
};

} // namespace lockscope::test
