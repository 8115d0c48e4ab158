#pragma once

#include "core/base/Time.h"

#include <QJsonValue>
#include <QList>

#include <optional>

namespace lockscope::test {

/// A library lock that is listed as one row with one holder, and the expected effect on that holder when Lockscope
/// releases the lock.
struct LibraryTestCase {
    QString driver;
    QByteArray kind;
    QByteArray lockName;
    QString formatId;
    /// The expected prefix of the response to the previous holder's unlock, after the waiter has acquired the lock.
    QByteArray lateUnlockPrefix;
    QByteArray waitingCommand = "eval"; ///< A command that the server has received once the second client is waiting.
    QByteArray waiterKind;              ///< If empty, `kind` is used.
    QString pattern;                    ///< A key pattern, for a format that is not detected automatically.
    int serverCount = 1;
    QJsonValue holdCount;
    bool deletesSuccessor = false;
    std::optional<Millis> lease = 10min;
    QByteArray key;      ///< If not empty, CapturesTest also traces this lock.
    QString libraryName; ///< If not empty, Lockscope must report this library for the lock.
};

QList<LibraryTestCase> getLibraryTestCases();

} // namespace lockscope::test
