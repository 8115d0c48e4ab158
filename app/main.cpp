#include "core/base/ApplicationInfo.h"
#include "core/base/Platform.h"
#include "core/config/ConnectionParser.h"
#include "core/deployment/TargetOptions.h"
#include "core/locks/formats/FormatFiles.h"
#include "core/redis/Log.h"
#include "core/sandbox/ServerDirectory.h"
#include "ui/WindowManager.h"
#include "ui/connections/ConnectionControls.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>

#include <span>

using namespace lockscope;

namespace {

constexpr int usageExitCode = 2;

int reportUsageError(const QString& message)
{
    qCritical().noquote() << "lockscope:" << message;
    return usageExitCode;
}

/// Returns whether `argument` is a file or directory to open, rather than a connection target. A directory must contain
/// a slash or start with a dot, because a host may have the same name.
bool isOpenablePath(const QString& argument)
{
    const QFileInfo file(argument);
    if (file.isDir())
        return argument.contains(u'/') || argument.startsWith(u'.');
    return file.isFile() && (argument.endsWith(".lua", Qt::CaseInsensitive) || !isConnectionFile(argument));
}

} // namespace

int main(int argc, char** argv)
{
    const auto isHelpOrVersionOption = [](const char* argument) {
        return QByteArrayList{"-h", "--help", "-v", "--version"}.contains(argument);
    };
    if (std::ranges::any_of(std::span(argv, size_t(argc)), isHelpOrVersionOption))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    QApplication application(argc, argv);
    setApplicationInfo();
    platform::ignoreFileSizeSignal();
    ServerDirectory::removeOrphans();
    QApplication::setApplicationDisplayName("Lockscope");
    QApplication::setDesktopFileName("lockscope");
    QApplication::setWindowIcon(QIcon(":/icons/lockscope.svg"));

    QCommandLineParser parser;
    parser.setApplicationDescription(
        "See, explain and safely release the locks on Redis. Instead of a URL, give a recording to replay it, saved "
        "output of redis-cli monitor to see its trace, or a Lua script or a directory of scripts.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption({"sandbox", "Start five private servers with sample locks."});
    parser.addOption({"verbose", "Log each step of connecting to standard error, without passwords."});
    parser.addOption(
        {"formats", "Also read the lock formats in PATH, a file or a directory. May be repeated.", "PATH"});
    addTargetOptions(parser);
    if (!parseWithTarget(parser, QApplication::arguments()))
        return reportUsageError(parser.errorText());
    if (parser.isSet("help") || parser.isSet("help-all") || parser.isSet("version"))
        parser.process(application);
    if (parser.isSet("verbose"))
        enableVerboseLogging();
    if (parser.isSet("sandbox") && hasTarget(parser))
        return reportUsageError("Give either a target or --sandbox.");

    setFormatDirectories(parser.values("formats"));
    WindowManager windowManager;
    WindowManager::Entry& firstEntry = windowManager.addWindow();
    Session& session = firstEntry.session;
    MainWindow* window = firstEntry.window.get();
    platform::installTerminationHandler(&windowManager, [] { QApplication::exit(); });

    if (parser.isSet("sandbox")) {
        session.openSandbox();
    } else if (const QStringList arguments = parser.positionalArguments();
               arguments.size() == 1 && isOpenablePath(arguments.first())) {
        window->openFile(arguments.first());
    } else if (hasTarget(parser)) {
        readTarget(parser, {window, [window](const Result<Profile>& profile) {
                                profile ? window->connectionControls().open(*profile)
                                        : QApplication::exit(reportUsageError(profile.error().message));
                            }});
    } else {
        window->reopenLastConnection();
    }
    window->show();
    return QApplication::exec();
}
