#include "core/locks/trace/capture/CaptureReader.h"

#include "core/base/Bytes.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/formats/Tokens.h"
#include "core/locks/trace/capture/CommandEffects.h"
#include "core/locks/trace/capture/TransitionParser.h"
#include "core/redis/ScriptCall.h"

namespace lockscope::trace {
namespace {

constexpr qsizetype maxScriptCalls = 2000;
constexpr qsizetype maxOpenTransactions = 20'000;
constexpr qsizetype maxAcquireScripts = 1000;
constexpr Micros maxTimeJump = 10min;

/// Whether `commandKind` is a check that a script makes before it acquires, renews or releases a lock.
bool isLockCheck(CommandKind commandKind)
{
    using enum CommandKind;
    return commandKind == SetIfAbsent || commandKind == Get || commandKind == Exists || commandKind == HashExists
           || commandKind == HashGet;
}

bool isWrite(CommandKind commandKind)
{
    using enum CommandKind;
    return commandKind == Set || commandKind == SetIfAbsent || commandKind == UpdateInPlace || commandKind == HashSet
           || commandKind == HashIncrement || commandKind == HashDelete || commandKind == HashSetExpiring;
}

} // namespace

CaptureReader::CaptureReader(LockKeyFilter& keyFilter, Sink& sink, int keyspace, Micros clockOffset)
    : m_keyFilter(keyFilter)
    , m_sink(sink)
    , m_keyspace(keyspace)
    , m_clockOffset(clockOffset)
    , m_untracedLockDetector(keyFilter, keyspace)
{
}

void CaptureReader::readLine(QByteArrayView text)
{
    text = text.endsWith('"') ? text : text.trimmed();
    if (!parseMonitorLine(text, m_line)) {
        const bool isOkReply = text.size() < 80 && (text == "OK" || text.endsWith(" OK") || text.endsWith("+OK"));
        if (!text.isEmpty() && !isOkReply) {
            m_validator.recordSkippedLine(text, m_progress.lineCount + m_progress.skippedLineCount == 0);
            skipLine();
        }
        if (text.contains(" lua]"))
            m_scriptLines.clear(); // With a call missing, an acquisition would be classified as a refusal.
        return;
    }
    // The skipped line may have started another script, to which the following calls then belong.
    if (std::exchange(m_hasSkipped, false) && m_line.time - m_clockOffset - m_progress.lastLineTime > 1ms)
        flush();
    if (!acceptTimestamp(m_line.time - m_clockOffset)) {
        m_outlierLine = text.toByteArray();
        m_validator.recordSkippedLine(text, false);
        return skipLine();
    }
    if (!m_outlierLine.isEmpty())
        replayOutlierLine(text);
    readParsedLine(text);
}

/// If the line `text` confirms the time jump of m_outlierLine, that line followed an idle period and is valid.
void CaptureReader::replayOutlierLine(QByteArrayView text)
{
    const QByteArray outlierLine = std::exchange(m_outlierLine, {});
    const Micros time = m_line.time;
    if (parseMonitorLine(outlierLine, m_line) && abs(time - m_line.time) <= maxTimeJump) {
        --m_progress.skippedLineCount;
        m_validator.revokeSkippedLine();
        readParsedLine(outlierLine);
    }
    parseMonitorLine(text, m_line);
}

/// Processes `m_line`, which must have been parsed from `text`.
void CaptureReader::readParsedLine(QByteArrayView text)
{
    ++m_progress.lineCount;
    if (UntracedLockDetector::isSetWrite(m_line))
        m_untracedLockDetector.recordSetWrite(m_line,
                                              m_line.isFromScript() ? QByteArrayView(m_scriptLines) : QByteArrayView());
    if (!m_line.isFromScript()) {
        flush();
        return readCommand(text);
    }
    m_validator.recordScriptCall();
    if (m_scriptLines.isEmpty() || ++m_scriptCallCount > maxScriptCalls)
        return;
    if (!m_isScriptRelevant) {
        const CommandKind commandKind = classifyCommand(m_line);
        m_isScriptRelevant = isLockCheck(commandKind) || hasDecodedEffects(commandKind, m_keyFilter)
                             || m_keyFilter.mayBeTracked(m_line[1].escaped) || hasCustomTransitions(m_line[1].escaped);
        for (qsizetype i = 2; commandKind == CommandKind::Delete && i < m_line.size(); ++i)
            m_isScriptRelevant |= m_keyFilter.mayBeTracked(m_line[i].escaped);
    }
    m_scriptLines.append(text).append('\n');
}

void CaptureReader::skipLine()
{
    m_hasSkipped = true;
    ++m_progress.skippedLineCount;
}

/// One corrupt digit in a timestamp would expire every lease, so a time jump is accepted only once the next line
/// confirms it.
bool CaptureReader::acceptTimestamp(Micros time)
{
    if (time >= m_progress.lastLineTime && time - m_progress.lastLineTime < maxTimeJump && m_progress.firstLineTime
        && !m_outlierTime) {
        m_progress.lastLineTime = time;
        return true;
    }
    const std::optional<Micros> outlierTime = std::exchange(m_outlierTime, std::nullopt);
    if (m_progress.lineCount == 1 && abs(time - m_progress.lastLineTime) > 24h) {
        m_progress.firstLineTime.reset(); // The first timestamp of the capture was truncated.
    } else if (m_progress.firstLineTime && abs(time - m_progress.lastLineTime) > maxTimeJump
               && !(outlierTime && abs(time - *outlierTime) <= maxTimeJump)) {
        m_outlierTime = time;
        return false;
    }
    m_progress.firstLineTime = std::min(time, m_progress.firstLineTime.value_or(time));
    m_progress.lastLineTime = time;
    return true;
}

void CaptureReader::flush()
{
    if (m_scriptLines.isEmpty())
        return;
    if (!std::exchange(m_isScriptRelevant, false))
        return m_scriptLines.resize(0); // resize() keeps the capacity for the next script.
    const QByteArray text = std::exchange(m_scriptLines, {});

    ScriptLines script;
    script.innerCalls.reserve(std::min(m_scriptCallCount, maxScriptCalls));
    for (qsizetype start = 0, end = text.indexOf('\n'); end >= 0; start = end + 1, end = text.indexOf('\n', start))
        parseMonitorLine(QByteArrayView(text).sliced(start, end - start),
                         start == 0 ? script.call : script.innerCalls.emplace_back());

    auto [handledKeys, operations] = parseScriptTransitions(m_keyFilter, m_keyspace, script);
    for (LockOperation& operation : classifyScript(script, m_keyFilter, m_keyspace)) {
        if (!handledKeys.contains(operation.key.name) && m_keyFilter.prefilterOperation(operation))
            operations += std::move(operation);
    }
    if (operations.isEmpty())
        return;

    QByteArray scriptId = script.call[1].unescape();
    if (script.call[0].equalsKeyword("eval")) {
        const QByteArray source = std::exchange(scriptId, ScriptCall{scriptId}.computeSha());
        if (source.size() <= maxScriptSize)
            m_sink.onScriptSource(scriptId, source);
    }
    scriptId = script.call[0].equalsKeyword("evalsha") ? scriptId.toLower().left(40) : scriptId.left(200);
    classifyRefusals(scriptId, operations);
    CapturedCommandPtr command = createCapturedCommand(script.call, formatCapturedText(script, operations), scriptId);
    // The operations share the command, and the filter may forward it with only one of them.
    for (qsizetype i = 0; operations.size() > 1 && i < operations.size(); ++i)
        command = m_keyFilter.redactValues(command, operations.at(i));
    for (LockOperation& operation : operations)
        forwardOperation(std::move(operation), command);
}

/// If a script that has acquired a lock before only reads the key, the attempt was refused.
void CaptureReader::classifyRefusals(const QByteArray& scriptId, QList<LockOperation>& operations)
{
    using enum LockOperation::Kind;
    for (LockOperation& operation : operations) {
        if (operation.isHash || operation.isFormatTransition)
            continue;
        if (operation.kind == Acquired && m_acquireScripts.size() < maxAcquireScripts)
            m_acquireScripts += scriptId;
        const bool hasNoToken = operation.kind == Read
                                || (operation.kind == OwnerMismatched
                                    && (token::isNumber(operation.owner) || token::toEpochMs(operation.owner)));
        if (hasNoToken && m_acquireScripts.contains(scriptId))
            operation = createPendingAttempt(Refused, operation.key);
    }
    // Unlike a client's GET, a script's GET cannot be part of a non-atomic release.
    operations.removeIf([](const LockOperation& operation) { return operation.kind == Read; });
}

/// MULTI makes an acquisition and its lease atomic. Deleting or replacing a value that was read also requires WATCH.
bool CaptureReader::isAtomic(LockOperation::Kind kind) const
{
    const int transactionFlags =
        m_transactionFlags.isEmpty() ? 0 : m_transactionFlags.value(m_line.client.toByteArray());
    const bool needsWatch = kind == LockOperation::Kind::Removed || kind == LockOperation::Kind::Overwritten;
    return needsWatch ? transactionFlags == (InMulti | Watching) : (transactionFlags & InMulti) != 0;
}

void CaptureReader::readEffects(CommandKind commandKind)
{
    for (auto& [operation, arguments] : decodeEffects(m_line, commandKind, m_keyFilter, m_keyspace)) {
        if (!m_keyFilter.prefilterOperation(operation))
            continue;
        operation.isAtomic = isAtomic(operation.kind);
        const bool isData = operation.kind == LockOperation::Kind::Overwritten && operation.owner.isEmpty();
        QByteArray text = formatArguments(arguments, isData ? 2 : std::ssize(arguments));
        forwardOperation(std::move(operation), createCapturedCommand(m_line, std::move(text)));
    }
}

void CaptureReader::readCommand(QByteArrayView text)
{
    using enum LockOperation::Kind;
    const qsizetype argumentCount = m_line.size();
    const CommandKind commandKind = classifyCommand(m_line);
    m_validator.recordCommand(m_line, commandKind);
    if ((isWrite(commandKind) || commandKind == CommandKind::SetTtl) && readAsTransition())
        return;
    if (hasDecodedEffects(commandKind, m_keyFilter))
        return readEffects(commandKind);
    switch (commandKind) {
    case CommandKind::Script:
        m_scriptLines.append(text).append('\n');
        m_scriptCallCount = 0;
        break;
    case CommandKind::ScriptLoad:
        if (m_line[1].equalsKeyword("load") && m_line[2].escaped.size() <= maxScriptSize) {
            const ScriptCall loadedScript{m_line[2].unescape()};
            m_sink.onScriptSource(loadedScript.computeSha(), loadedScript.script);
        }
        break;
    case CommandKind::SetIfAbsent:
        if (argumentCount > 2)
            readKeyOperation(Attempted, 1, getValueArgument(m_line));
        break;
    case CommandKind::Set:
        return readKeyOperation(Overwritten, 1, getValueArgument(m_line));
    case CommandKind::UpdateInPlace:
        return readKeyOperation(Overwritten, 1);
    case CommandKind::Get:
        return readKeyOperation(Read, 1);
    case CommandKind::SetTtl:
        return readKeyOperation(LeaseSet, 1);
    case CommandKind::Delete:
        for (qsizetype i = 1; i < argumentCount; ++i)
            readKeyOperation(Removed, i);
        break;
    case CommandKind::Subscribe:
    case CommandKind::Unsubscribe:
    case CommandKind::BlockingPop:
        for (qsizetype i = 1; i < argumentCount; ++i)
            readChannelOperation(commandKind == CommandKind::BlockingPop ? Blocked
                                 : commandKind == CommandKind::Subscribe ? Subscribed
                                                                         : Unsubscribed,
                                 i);
        break;
    case CommandKind::Multi:
    case CommandKind::Watch:
        if (m_transactionFlags.size() == maxOpenTransactions) // Entries of disconnected clients are never removed.
            m_transactionFlags.clear();
        m_transactionFlags[m_line.client.toByteArray()] |= commandKind == CommandKind::Multi ? InMulti : Watching;
        break;
    case CommandKind::EndTransaction:
        m_transactionFlags.remove(m_line.client.toByteArray());
        break;
    case CommandKind::Flush:
        return forwardOperation(
            {.kind = Flushed, .key = {{}, m_line[0].equalsKeyword("flushdb") ? m_line.database : -1, m_keyspace}},
            createCapturedCommand(m_line, formatCapturedText(m_line, 1)));
    case CommandKind::ClientInfo:
        return readClientInfo();
    default:
        break;
    }
}

bool CaptureReader::readAsTransition()
{
    if (!m_keyFilter.mayHaveTransition({m_line[1].unescapeShallow(), m_line.database, m_keyspace}))
        return false;
    auto [handledKeys, operations] = parseCommandTransition(m_keyFilter, m_keyspace, m_line, m_line[1].unescape());
    for (LockOperation& operation : operations) {
        // The same command may write session data, so show the value only if it is the owner.
        const qsizetype shownArgumentCount = m_line[2].unescapeShallow() == operation.owner ? 3 : 2;
        forwardOperation(std::move(operation),
                         createCapturedCommand(m_line, formatCapturedText(m_line, shownArgumentCount)));
    }
    return !handledKeys.isEmpty();
}

void CaptureReader::readKeyOperation(LockOperation::Kind kind, qsizetype index, MonitorArgument owner)
{
    using enum LockOperation::Kind;
    if (!LockOperation::hasOwner(kind)
        && !(m_keyFilter.mayBeTracked(m_line[index].escaped)
             && m_keyFilter.isTracked({m_line[index].unescapeShallow(), m_line.database, m_keyspace})))
        return;
    LockOperation operation{.kind = kind, .key = {m_line[index].unescape(), m_line.database, m_keyspace}};
    if (owner.escaped.size() <= 4 * maxNameSize)
        operation.owner = owner.unescape();
    else if (operation.hasOwner())
        return;
    if (kind == Attempted || kind == Overwritten || kind == LeaseSet)
        operation.lease = parseLease(m_line);
    if (!m_keyFilter.prefilterOperation(operation))
        return;

    operation.isAtomic = isAtomic(kind);
    if (kind == Overwritten || kind == LeaseSet) {
        const CommandKind commandKind = classifyCommand(m_line);
        operation.kind = commandKind == CommandKind::UpdateInPlace ? Invalidated : kind;
        operation.expiryMode = parseExpiryMode(m_line, commandKind, operation.lease);
        operation.requiresKey = findOption(m_line, "xx", 3) < m_line.size();
    }
    const bool isData = kind == Overwritten && operation.owner.isEmpty();
    forwardOperation(std::move(operation),
                     createCapturedCommand(m_line, formatCapturedText(m_line, isData ? 2 : m_line.size())));
}

void CaptureReader::readChannelOperation(LockOperation::Kind kind, qsizetype index)
{
    const QByteArray channel = m_line[index].unescape();
    std::optional<LockOperation> operation;
    for (const QByteArray& name : getAwaitedLockKeys(channel)) {
        const DatabaseKey key{name, m_line.database, m_keyspace};
        if (kind == LockOperation::Kind::Subscribed && hasCustomTransitions(channel))
            parseCommandTransition(m_keyFilter, m_keyspace, m_line, name); // Only registers the format with the filter.
        if (!operation || (m_keyFilter.isLock(key) && !m_keyFilter.isLock(operation->key)))
            operation = {.kind = kind, .key = key, .owner = channel};
    }
    if (!operation || !m_keyFilter.prefilterOperation(*operation))
        return;
    if (const double seconds = m_line.arguments.back().escaped.toDouble(); seconds > 0 && seconds < 1e9)
        operation->lease = Millis(qint64(seconds * 1000));
    forwardOperation(std::move(*operation), createCapturedCommand(m_line, formatCapturedText(m_line, m_line.size())));
}

void CaptureReader::readClientInfo()
{
    constexpr qsizetype maxNameLength = 200;
    const qsizetype lastIndex = m_line.size() - 1;
    const MonitorArgument attribute = m_line[lastIndex - 1];
    const QString client = toDisplayText(m_line.client);
    if (attribute.equalsKeyword("setname"))
        m_sink.onClientInfo(client, m_line[lastIndex].unescape().left(maxNameLength), {});
    else if (attribute.equalsKeyword("lib-name"))
        m_sink.onClientInfo(client, {}, m_line[lastIndex].unescape().left(maxNameLength));
}

void CaptureReader::forwardOperation(LockOperation&& operation, const CapturedCommandPtr& command)
{
    operation.command = command;
    for (LockOperation& acceptedOperation : m_keyFilter.filterOperation(std::move(operation)))
        m_sink.onOperation(std::move(acceptedOperation));
}

CapturedCommandPtr CaptureReader::createCapturedCommand(const MonitorLine& line, QByteArray text,
                                                        QByteArray scriptId) const
{
    const bool isPlain = std::ranges::all_of(line.client, [](char byte) { return byte > ' ' && byte <= '~'; });
    return std::make_shared<const CapturedCommand>(CapturedCommand{
        line.time - m_clockOffset, isPlain ? QString::fromLatin1(line.client) : toDisplayText(line.client),
        std::move(scriptId), std::move(text)});
}

} // namespace lockscope::trace
