#pragma once

#include "core/script/lint/Lint.h"

#include <QMap>

namespace lockscope {

/// The annotation rows shown below one line of a script.
struct Annotation {
    enum Style : char { Value, KeyName, ArgvName, Error, Warning };

    QByteArray text;
    QByteArray styles; ///< One Style for each byte of `text`.

    void append(const QString& fragment, Style style);
    void startRow();
    /// Appends `message` on new rows, wrapped at `columnCount`.
    void appendMessage(const QString& message, Style style, int columnCount);
};

/// Returns the annotations by line number: the bound value of each reference, aligned below it if it fits, followed by
/// the findings.
QMap<int, Annotation> createAnnotations(const ScriptAnalysis& analysis, int columnCount);

} // namespace lockscope
