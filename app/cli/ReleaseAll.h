#pragma once

#include "app/cli/Commands.h"
#include "core/deployment/Profile.h"

class QCommandLineParser;

namespace lockscope::cli {

/// Implements `release --all-of`: finds every lock held by the owner or process `printedName`, and releases each with
/// its own owner token.
ExitCode releaseAllHeldBy(const QByteArray& printedName, const Profile& profile, Millis verifyDuration,
                          const QCommandLineParser& parser);

} // namespace lockscope::cli
