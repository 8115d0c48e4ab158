#pragma once

#include "core/script/callparser/ParsedEvalCommand.h"

namespace lockscope {

/// A format that exports a call as shell or client code. Running the exported code sends exactly the bytes of the call.
struct ExportFormat {
    QString id;
    QString title;
    QString (*formatCommand)(const ParsedEvalCommand& parsedCommand);
    /// Whether the format always sends EVAL, and therefore cannot export a call that has only a SHA1.
    bool needsScript = true;
};

QList<ExportFormat> getExportFormats();

/// Formats `parsedCommand` as one line for the redis-cli prompt.
QString formatForPrompt(const ParsedEvalCommand& parsedCommand);

} // namespace lockscope
