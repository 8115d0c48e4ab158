#pragma once

#include "app/cli/Commands.h"
#include "core/locks/record/read/RecordingPlayer.h"

#include <QCommandLineParser>

namespace lockscope::cli {

/// Opens --recording and calls `function` with a player restricted to the keys that `search` matches. Reports a usage
/// error if the file cannot be read, or if an option applies only to a live server.
ExitCode runWithRecording(const QCommandLineParser& parser, const Result<SearchSettings>& search,
                          const std::function<ExitCode(const RecordingReader&, RecordingPlayer&)>& function);

/// Seeks to --at, or to the end if that option is not set. Returns an exit code on failure.
std::optional<ExitCode> seekToRequestedTime(const QCommandLineParser& parser, const RecordingReader& recording,
                                            RecordingPlayer& player);

} // namespace lockscope::cli
