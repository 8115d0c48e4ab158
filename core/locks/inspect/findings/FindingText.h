#pragma once

#include <QString>

namespace lockscope {

enum class Severity { Note, Warning, Critical };

struct FindingText {
    QString evidence; ///< The observed facts.
    QString cause;    ///< The probable cause.
    QString action;   ///< The recommended action.

    QString joinSentences() const { return evidence + u' ' + cause + u' ' + action; }
};

} // namespace lockscope
