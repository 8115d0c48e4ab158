#include "core/script/dryrun/ReleaseMismatchSearch.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/keys/Glob.h"
#include "core/keys/Serialised.h"
#include "core/script/semantic/SemanticModel.h"

#include <algorithm>
#include <functional>

namespace lockscope {
namespace {

/// Whether `encoded` is binary and contains `text` directly after its length, as in igbinary, pickle and MessagePack.
bool containsLengthPrefixed(const QByteArray& encoded, const QByteArray& text)
{
    constexpr int messagePackFixstr = 0xa0;
    const auto length = int(text.size());
    const bool isBinary = !encoded.isValidUtf8() || encoded.contains('\0');
    return isBinary
           && (encoded.contains(char(length) + text)
               || (length < 32 && encoded == char(messagePackFixstr | length) + text));
}

/// Returns "a prefix", "JSON quotes" or "serialisation" if that is the only difference between `first` and `second`.
/// Otherwise returns an empty string.
QString describeNameDifference(const QByteArray& first, const QByteArray& second, bool requiresSeparator)
{
    QByteArray shorter = unwrapValue(first);
    QByteArray longer = unwrapValue(second);
    if (shorter.size() > longer.size())
        shorter.swap(longer);
    if (first == second || shorter.isEmpty())
        return {};
    if (shorter == longer)
        return first == '"' + second + '"' || second == '"' + first + '"' ? Tr::tr("JSON quotes")
                                                                          : Tr::tr("serialisation");
    if (containsLengthPrefixed(longer, shorter))
        return Tr::tr("serialisation");
    if (!longer.endsWith(shorter))
        return {};
    const QChar lastPrefixCharacter = QLatin1Char(longer.chopped(shorter.size()).back());
    return requiresSeparator && lastPrefixCharacter.isLetterOrNumber() ? QString() : Tr::tr("a prefix");
}

/// Returns the values in `state` that may be owner tokens. An integer that follows a field or a member is a count or a
/// score, and is excluded.
QByteArrayList getStoredTokens(const KeyState& state)
{
    if (state.type == "string")
        return {state.value.bytes};
    QByteArrayList tokens;
    const bool hasPairs = state.type == "hash" || state.type == "zset";
    for (qsizetype i = 0; i < state.value.elements.size(); ++i) {
        bool isNumber = false;
        state.value[i].bytes.toDouble(&isNumber);
        if (!hasPairs || i % 2 == 0 || !isNumber)
            tokens.append(state.value[i].bytes);
    }
    return tokens;
}

bool containsAnyToken(const KeyState& state, const QByteArrayList& arguments)
{
    return std::ranges::any_of(getStoredTokens(state),
                               [&](const QByteArray& token) { return arguments.contains(token); });
}

/// Returns a message with both tokens if a token in `state` differs from one of `arguments` only by a prefix or an
/// encoding.
QString describeTokenMismatch(const QByteArray& key, const KeyState& state, const QByteArrayList& arguments)
{
    for (const QByteArray& token : getStoredTokens(state)) {
        for (const QByteArray& argument : arguments) {
            if (const QString difference = describeNameDifference(token, argument, true); !difference.isEmpty())
                return Tr::tr("The lock %1 holds the token %2, and the script was given %3. They differ only by %4.")
                    .arg(toQuotedText(key, 200), toQuotedText(token, 200), toQuotedText(argument, 200), difference);
        }
    }
    return {};
}

/// Whether the script has a command that deletes, and the run of `report` succeeded without changing a key.
bool isIneffectiveRelease(const RunReport& report)
{
    static const QByteArrayList deletingCommands{"DEL", "UNLINK", "GETDEL", "DELEX", "DELIFEQ", "HDEL", "SREM", "ZREM"};
    return report.reply && std::ranges::none_of(report.keyChanges, &KeyChange::isChanged)
           && std::ranges::any_of(SemanticModel(report.call.script, report.call.function).calls(),
                                  [](const RedisCall& call) { return deletingCommands.contains(call.name); });
}

/// Returns the leading arguments of `call`. The count is limited because each is compared with every stored token, and
/// a release has few.
QByteArrayList getTokenArguments(const ScriptCall& call)
{
    return call.argv.mid(0, 8);
}

QString formatMismatchWarning(const QString& explanation)
{
    return Tr::tr("Nothing was released (release-mismatch). %1").arg(explanation.trimmed());
}

} // namespace

ReleaseMismatchSearch::ReleaseMismatchSearch(Keyspace& source, RunReport report, const Callback<RunReport>& callback,
                                             QObject* parent)
    : QObject(parent)
    , m_source(&source)
    , m_report(std::move(report))
    , m_callback(callback)
{
    QMetaObject::invokeMethod(this, &ReleaseMismatchSearch::start, Qt::QueuedConnection);
}

void ReleaseMismatchSearch::start()
{
    if (!m_source || !isIneffectiveRelease(m_report))
        return finish({});
    const QByteArrayList arguments = getTokenArguments(m_report.call);
    for (const KeyChange& change : std::as_const(m_report.keyChanges)) {
        if (!change.before) {
            m_absentKey = m_absentKey.isEmpty() ? change.key : m_absentKey;
        } else if (containsAnyToken(*change.before, arguments)) {
            return finish({});
        } else if (const QString explanation = describeTokenMismatch(change.key, *change.before, arguments);
                   !explanation.isEmpty()) {
            return finish(formatMismatchWarning(explanation));
        }
    }
    if (m_absentKey.isEmpty())
        return finish({});

    // The names without a prefix can be enumerated. Names with an added prefix or wrapper need SCAN.
    constexpr qsizetype maxPrefixLength = 128;
    const QByteArray name = unwrapKey(m_absentKey);
    QByteArrayList names;
    QList<KeyedCommand> commands;
    for (qsizetype length = 0; length < std::min(name.size(), maxPrefixLength); ++length) {
        names.append(name.sliced(length));
        commands.append({names.last(), {"TYPE", names.last()}});
    }
    m_source->sendPipeline(commands, {this, std::bind_front(&ReleaseMismatchSearch::onCandidateTypes, this, names)});
}

void ReleaseMismatchSearch::onCandidateTypes(const QByteArrayList& names, const Result<Replies>& types)
{
    m_isComplete &= types.has_value();
    for (qsizetype i = 0; types && i < types->size(); ++i) {
        if (!types->at(i).isError() && types->at(i).bytes != "none" && names[i] != m_absentKey)
            m_candidates.append(names[i]);
    }
    scanPage("0");
}

void ReleaseMismatchSearch::scanPage(const QByteArray& cursor)
{
    Node* master = m_source ? m_source->masters().value(m_masterIndex) : nullptr;
    if (master && m_pageCount++ < maxScanPages && m_candidates.size() <= maxCandidates) {
        const QByteArray pattern = '*' + escapeGlob(unwrapKey(m_absentKey)) + '*';
        return master->connection().send({"SCAN", cursor, "MATCH", pattern, "COUNT", "1000"},
                                         {this, &ReleaseMismatchSearch::onScanPage});
    }
    m_isComplete &= !master && m_candidates.size() <= maxCandidates;
    m_candidates = m_candidates.mid(0, maxCandidates);
    fetchNextCandidate();
}

void ReleaseMismatchSearch::onScanPage(const Result<Reply>& page)
{
    const Reply reply = page.value_or(Reply());
    for (const Reply& key : reply[1].elements) {
        if (!m_candidates.contains(key.bytes) && !describeNameDifference(key.bytes, m_absentKey, false).isEmpty())
            m_candidates.append(key.bytes);
    }
    m_isComplete &= !reply.elements.isEmpty();
    const QByteArray cursor = reply.elements.isEmpty() ? QByteArray("0") : reply[0].bytes;
    if (cursor == "0")
        ++m_masterIndex;
    scanPage(cursor);
}

void ReleaseMismatchSearch::fetchNextCandidate()
{
    if (m_source && !m_candidates.isEmpty()) {
        // Candidates are fetched one at a time, because a KeyFetcher fails entirely if one key is too large or denied.
        new KeyFetcher(*m_source, {m_candidates.takeFirst()}, false, {this, &ReleaseMismatchSearch::onCandidateFetched},
                       this);
        return;
    }
    finish(m_isComplete ? QString()
                        : Tr::tr("The key %1 does not exist. The search for a lock whose key differs from it only by a "
                                 "prefix or an encoding was incomplete.")
                              .arg(toQuotedText(m_absentKey, 200)));
}

void ReleaseMismatchSearch::onCandidateFetched(const Result<QList<KeyCopy>>& copies)
{
    const KeyCopy copy = copies.value_or(QList<KeyCopy>()).value(0);
    if (!copy.state)
        return fetchNextCandidate();
    const QByteArrayList arguments = getTokenArguments(m_report.call);
    // If there is no token to compare, only the key name indicates that the key is a lock.
    const bool isSameLock =
        arguments.isEmpty() ? copy.key.toLower().contains("lock") : containsAnyToken(*copy.state, arguments);
    const QString tokenMismatch = isSameLock ? QString() : describeTokenMismatch(copy.key, *copy.state, arguments);
    if (!isSameLock && tokenMismatch.isEmpty())
        return fetchNextCandidate();
    const QString keyMismatch = Tr::tr("The script was given the key %1, which does not exist, and the lock is held "
                                       "under %2. They differ only by %3.")
                                    .arg(toQuotedText(m_absentKey, 200), toQuotedText(copy.key, 200),
                                         describeNameDifference(copy.key, m_absentKey, false));
    finish(formatMismatchWarning(keyMismatch + u' ' + tokenMismatch));
}

void ReleaseMismatchSearch::finish(const QString& warning)
{
    if (!warning.isEmpty())
        m_report.warnings.prepend(warning);
    deleteLater();
    m_callback(m_report);
}

} // namespace lockscope
