#include "core/base/Bytes.h"
#include "core/base/Language.h"
#include "core/locks/inspect/clients/ClientJson.h"
#include "core/locks/inspect/findings/Finding.h"
#include "core/locks/report/TraceReport.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <span>

namespace lockscope {
namespace {

QJsonValue bytesToJsonOrNull(const QByteArray& bytes)
{
    return bytes.isEmpty() ? QJsonValue() : bytesToJson(bytes);
}

QJsonObject percentilesToJson(const trace::DurationHistogram& durations)
{
    const auto getPercentileJson = [&](double fraction) {
        return durations.isEmpty() ? QJsonValue() : qint64(durations.getPercentile(fraction).count());
    };
    return {{"p50", getPercentileJson(0.5)}, {"p99", getPercentileJson(0.99)}, {"max", getPercentileJson(1)}};
}

QJsonObject contentionToJson(const trace::Contention& contention, const trace::TraceResult& result)
{
    QList<trace::Contention::ClientStatistics> clientStatistics = contention.byClient;
    std::ranges::stable_sort(clientStatistics, std::greater(), &trace::Contention::ClientStatistics::totalHoldTime);
    QJsonArray clientsJson;
    for (const auto& [client, acquisitionCount, totalHoldTime] : std::as_const(clientStatistics)) {
        clientsJson += QJsonObject{{"address", result.getClient(client).address},
                                   {"name", bytesToJsonOrNull(result.getClient(client).name)},
                                   {"acquisitions", acquisitionCount},
                                   {"held_ms", qint64(round<Millis>(totalHoldTime).count())}};
    }
    return {{"acquisitions", contention.acquisitionCount},        {"reentries", contention.reentryCount},
            {"failed_attempts", contention.failedAttemptCount},   {"hold_ms", percentilesToJson(contention.holdTimes)},
            {"wait_ms", percentilesToJson(contention.waitTimes)}, {"by_client", clientsJson}};
}

QJsonArray contendersToJson(const QList<trace::Contender>& contenders)
{
    QJsonArray array;
    for (const trace::Contender& contender : contenders) {
        array += QJsonObject{{"owner", bytesToJson(contender.participant.owner)},
                             {"clients", clientsToJson(contender.participant.clients)},
                             {"inferred", contender.isInferred}};
    }
    return array;
}

QJsonObject lockToJson(const trace::LockResult& lock, const trace::TraceResult& result)
{
    QJsonObject json = contentionToJson(lock.contention, result);
    json["key"] = bytesToJson(lock.key.name);
    if (!lock.key.field.isEmpty())
        json["field"] = bytesToJson(lock.key.field);
    json["database"] = lock.key.database;
    json["format"] = QLatin1String(lock.format);
    json["holders"] = contendersToJson(lock.holders);
    json["waiters"] = contendersToJson(lock.waiters);
    json["waiters_unseen"] = lock.unseenWaiterCount;
    json["holder_unseen"] = lock.hasUnknownHolder && lock.holders.isEmpty();
    return json;
}

QJsonObject diagnosticToJson(const trace::TraceDiagnostic& diagnostic)
{
    const TraceFinding& finding = diagnostic.finding;
    QStringList evidence;
    for (const trace::CapturedCommandPtr& command : diagnostic.evidence)
        evidence += command->formatLines();
    QJsonObject json{{"id", getTraceFindingInfo(finding.kind).id},
                     {"severity", getSeverityName(getTraceFindingInfo(finding.kind).severity)},
                     {"keys", bytesToJson(finding.getKeys())},
                     {"database", diagnostic.keys.first().database},
                     {"owners", bytesToJson(finding.getOwners())},
                     {"message", finding.buildText().joinSentences()},
                     {"inferred", finding.isInferred},
                     {"times", finding.occurrenceCount},
                     {"evidence", QJsonArray::fromStringList(evidence)}};
    if (finding.kind <= TraceFinding::Kind::PossibleDeadlock) {
        QJsonArray victimsJson;
        for (const trace::HeldLock& heldLock : diagnostic.deadlockVictims)
            victimsJson +=
                QJsonObject{{"key", bytesToJson(heldLock.key.name)}, {"owner", bytesToJson(heldLock.holder.owner)}};
        json["ended"] = finding.hasEnded;
        json["release"] = victimsJson;
    }
    return json;
}

QJsonObject scriptToJson(const trace::ScriptUsage& script)
{
    const ScriptCall call = script.toScriptCall();
    return {{"id", bytesToJson(script.id)},
            {"calls", script.callCount},
            {"source", bytesToJsonOrNull(script.source)},
            {"keys", bytesToJson(call.keys)},
            {"argv", bytesToJson(call.argv)}};
}

} // namespace

void writeTraceJson(const trace::TraceSession& session, const std::function<void(const QByteArray&)>& writeChunk,
                    RedactionMode redactionMode)
{
    const TranslationBlocker translationBlocker;
    const trace::TraceResult& result = *session.result();
    QJsonArray errorsJson;
    for (const trace::TraceError& error : session.errors())
        errorsJson += QJsonObject{{"id", error.getId()}, {"message", error.formatMessage()}};
    QJsonArray findings;
    std::ranges::transform(result.diagnostics, std::back_inserter(findings), diagnosticToJson);
    QJsonArray scripts;
    std::ranges::transform(result.scripts, std::back_inserter(scripts), scriptToJson);
    QJsonArray prefixesJson;
    for (const trace::PrefixStatistics& prefixStatistics : result.prefixes) {
        QJsonObject json = contentionToJson(prefixStatistics.contention, result);
        json["prefix"] = bytesToJson(prefixStatistics.prefix);
        prefixesJson += json;
    }

    const auto formatTimeOrNull = [&](Micros time) {
        return result.lineCount == 0 ? QJsonValue() : formatIsoTime(floor<Millis>(time).count());
    };
    const QJsonObject header{{"complete", session.getVerdict().isComplete()},
                             {"hindrances", errorsJson},
                             {"caveats", QJsonArray::fromStringList(listTraceWarnings(session))},
                             {"began", formatTimeOrNull(result.startTime)},
                             {"ended", formatTimeOrNull(result.endTime)},
                             {"lines", result.lineCount},
                             {"skipped_lines", result.skippedLineCount},
                             {"findings", findings},
                             {"families", prefixesJson},
                             {"scripts", scripts}};
    const auto toMaskedJson = [](const QJsonObject& object, const SecretMask& mask) {
        return QJsonDocument(mask(QJsonValue(object)).toObject()).toJson(QJsonDocument::Compact);
    };
    const auto makeLocksMask = [redactionMode](std::span<const trace::LockResult> locks) {
        SecretMask mask;
        for (const trace::LockResult& lock : redactionMode == RedactionMode::Redacted ? locks : locks.first(0))
            mask.addKey(lock.format, lock.key.name);
        return mask;
    };
    writeChunk(toMaskedJson(header, makeLocksMask(result.locks)).chopped(1) + R"(,"locks":[)");
    for (const char* separator = ""; const trace::LockResult& lock : result.locks)
        writeChunk(std::exchange(separator, ",") + toMaskedJson(lockToJson(lock, result), makeLocksMask({&lock, 1})));
    writeChunk("]}\n");
}

} // namespace lockscope
