#pragma once

#include "core/base/Callback.h"
#include "core/deployment/Profile.h"

class QCommandLineParser;

/// Adds the TARGET arguments and options that the GUI and the CLI share.
namespace lockscope {

void addTargetOptions(QCommandLineParser& parser);

/// Wraps QCommandLineParser::parse(), which would treat YAML that starts with `---` as an option and print its password
/// in the error.
bool parseWithTarget(QCommandLineParser& parser, const QStringList& arguments);

/// Returns whether the command line has a URL or --profile.
bool hasTarget(const QCommandLineParser& parser);

/// Builds the profile for the command line's target. Asynchronous, because a saved profile's passwords are in the
/// keychain. Any failure is a usage error. The caller must prompt for a password that is still missing.
void readTarget(const QCommandLineParser& parser, const Callback<Result<Profile>>& callback);

/// Fails for a production profile unless --confirm equals its name, and for any other --confirm value.
Result<void> checkWriteConfirmed(const QCommandLineParser& parser, const Profile& profile);

} // namespace lockscope
