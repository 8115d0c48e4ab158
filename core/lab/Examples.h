#pragma once

#include "core/lab/Scenario.h"

namespace lockscope::lab {

/// A bundled example lock with the default scenario. The scenario of a reentrant lock also allows re-entry.
struct LockExample {
    QString name;
    QString title;
    Scenario scenario;

    /// Loads resources/locks/`name`.lua, replacing each string such as '@engine/renew.lua' with that bundled script.
    QByteArray loadCode() const;
};

/// Returns the locks of the lessons, in lesson order, followed by the locks of the engine.
QList<LockExample> getLockExamples();

} // namespace lockscope::lab
