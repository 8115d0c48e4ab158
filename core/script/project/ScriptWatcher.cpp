#include "core/script/project/ScriptWatcher.h"

#include "core/base/Time.h"

#include <QFileInfo>

namespace lockscope {

ScriptWatcher::ScriptWatcher(QObject* parent)
    : QObject(parent)
{
    m_pollTimer.setSingleShot(true);
    m_pollTimer.callOnTimeout(this, &ScriptWatcher::pollFiles);
}

void ScriptWatcher::setPaths(const QStringList& paths)
{
    if (std::exchange(m_paths, paths) != paths)
        pollFiles();
}

QString ScriptWatcher::findReferencedScriptPath(const ParsedEvalCommand& parsedCommand) const
{
    const auto it = std::ranges::find_if(m_lastScan.scripts, [&](const WatchedScript& script) {
        return parsedCommand.refersToScript(script.file.script);
    });
    return it == m_lastScan.scripts.end() ? QString() : it.key();
}

ScriptWatcher::ScanResult ScriptWatcher::scanPaths(const QStringList& paths, const ScanResult& previousScan)
{
    ScanResult scan{paths};
    for (const QString& rootPath : paths) {
        const Result<QStringList> listedPaths = listScripts(rootPath);
        if (!listedPaths)
            scan.errorMessage = listedPaths.error().message;
        for (const QString& path : listedPaths.value_or(QStringList())) {
            const QFileInfo info(path);
            WatchedScript script = previousScan.scripts.value(path);
            if (const std::pair mtimeAndSize(info.lastModified(), info.size()); mtimeAndSize != script.mtimeAndSize) {
                script = {LintedFile::fromPath(path), mtimeAndSize};
                scan.hasChanged = true;
            }
            scan.scripts.insert(path, script);
        }
    }
    scan.hasChanged |= paths != previousScan.paths || scan.scripts.size() != previousScan.scripts.size()
                       || scan.errorMessage != previousScan.errorMessage;
    return scan;
}

void ScriptWatcher::pollFiles()
{
    if (std::exchange(m_isScanning, true))
        return;
    const auto applyScan = [this, startTime = now()](const ScanResult& scan) {
        m_isScanning = false;
        if (scan.paths != m_paths)
            return pollFiles();
        m_lastScan = scan;
        if (!m_paths.isEmpty())
            m_pollTimer.start(std::clamp<Millis>(10 * (now() - startTime), 400ms, 5s));
        if (scan.hasChanged)
            emit changed();
    };
    m_executor.runTask<ScanResult>(std::bind_front(scanPaths, m_paths, m_lastScan), {this, applyScan});
}

} // namespace lockscope
