#include "core/script/store/WorkbenchStore.h"

#include "core/base/Bytes.h"
#include "core/base/KeyValuePairs.h"
#include "core/base/Time.h"

namespace lockscope {
namespace {

QJsonObject serializeCall(const ScriptCall& call, QJsonObject object = {})
{
    const auto serializeValues = [](const QByteArrayList& values) {
        QJsonArray array;
        for (const QByteArray& value : values)
            array.append(bytesToStoredJson(value));
        return array;
    };
    object["script"] = bytesToStoredJson(call.script);
    object["keys"] = serializeValues(call.keys);
    object["argv"] = serializeValues(call.argv);
    if (!call.function.isEmpty())
        object["function"] = bytesToStoredJson(call.function);
    return object;
}

ScriptCall deserializeCall(const QJsonValue& object)
{
    const auto deserializeValues = [](const QJsonValue& array) {
        QByteArrayList values;
        for (const QJsonValue value : array.toArray())
            values.append(bytesFromJson(value));
        return values;
    };
    return {bytesFromJson(object["script"]), deserializeValues(object["keys"]), deserializeValues(object["argv"]),
            bytesFromJson(object["function"])};
}

QJsonObject serializeState(const QList<EditorTabState>& tabStates, const QMap<QString, ScriptCall>& argumentsByPath,
                           const QList<RunHistoryEntry>& history, const QString& directory)
{
    QJsonArray tabs;
    for (const EditorTabState& tabState : tabStates) {
        tabs.append(serializeCall(tabState.call, {{"title", tabState.title},
                                                  {"path", tabState.path},
                                                  {"modified", tabState.isModified},
                                                  {"read_only", tabState.isReadOnly}}));
    }
    QJsonArray files;
    for (const auto& [path, call] : getKeyValuePairs(argumentsByPath))
        files.append(serializeCall(call, {{"path", path}}));
    QJsonArray runs;
    for (const RunHistoryEntry& run : history)
        runs.append(serializeCall(
            run.call,
            {{"time", run.time.toString(Qt::ISODate)}, {"on_copy", run.isDryRun}, {"read_only", run.isReadOnly}}));
    return {{"tabs", tabs}, {"files", files}, {"runs", runs}, {"folder", directory}};
}

} // namespace

WorkbenchStore::WorkbenchStore(const QString& directory, QObject* parent)
    : QObject(parent)
    , m_windowFile([&](int windowNumber) {
        return QStringLiteral("%1/window-%2.json").arg(directory, QString::number(windowNumber));
    })
{
    if (const Result<void> result = readState(); !result)
        m_errorMessage = result.error().message;
    m_writerPool.setMaxThreadCount(1);
    m_writeTimer.setSingleShot(true);
    connect(&m_writeTimer, &QTimer::timeout, this, &WorkbenchStore::writeState);
}

WorkbenchStore::~WorkbenchStore()
{
    if (m_writeTimer.isActive())
        writeState();
    m_writerPool.waitForDone();
}

void WorkbenchStore::setTabStates(const QList<EditorTabState>& tabStates)
{
    m_tabStates = tabStates;
    for (const EditorTabState& tabState : tabStates) {
        if (!tabState.path.isEmpty())
            m_argumentsByPath[tabState.path] = tabState.call.withScript({});
    }
    scheduleWrite();
}

ScriptCall WorkbenchStore::bindSavedArguments(const QString& path, const QByteArray& script) const
{
    return m_argumentsByPath.value(path).withScript(script);
}

void WorkbenchStore::setProjectDirectory(const QString& directory)
{
    m_projectDirectory = directory;
    scheduleWrite();
}

void WorkbenchStore::recordRun(const RunHistoryEntry& run)
{
    m_history.removeIf([&](const RunHistoryEntry& previousRun) { return previousRun.call == run.call; });
    m_history.prepend(run);
    m_history.resize(std::min(m_history.size(), maxHistorySize));
    scheduleWrite();
}

void WorkbenchStore::clearHistory()
{
    m_history.clear();
    scheduleWrite();
}

Result<void> WorkbenchStore::readState()
{
    const Result<QJsonObject> storedJson = m_windowFile.file().read("tabs");
    if (!storedJson)
        return fail(storedJson.error());

    const QJsonObject& root = *storedJson;
    m_projectDirectory = root["folder"].toString();
    for (const QJsonValue tab : root["tabs"].toArray())
        m_tabStates.append({tab["title"].toString(), tab["path"].toString(), deserializeCall(tab),
                            tab["modified"].toBool(), tab["read_only"].toBool()});
    for (const QJsonValue fileEntry : root["files"].toArray())
        m_argumentsByPath[fileEntry["path"].toString()] = deserializeCall(fileEntry);
    for (const QJsonValue run : root["runs"].toArray())
        m_history.append({QDateTime::fromString(run["time"].toString(), Qt::ISODate), deserializeCall(run),
                          run["outcome"].toString(), run["read_only"].toBool(), run["on_copy"].toBool()});
    return {};
}

void WorkbenchStore::scheduleWrite()
{
    if (m_errorMessage.isEmpty() && !m_writeTimer.isActive())
        m_writeTimer.start(500ms);
}

void WorkbenchStore::writeState()
{
    m_writerPool.clear();
    m_writerPool.start([this, tabStates = m_tabStates, argumentsByPath = m_argumentsByPath, history = m_history,
                        directory = m_projectDirectory] {
        if (const Result<void> writeResult =
                m_windowFile.file().write(serializeState(tabStates, argumentsByPath, history, directory));
            !writeResult)
            emit writeFailed(writeResult.error().message);
    });
}

} // namespace lockscope
