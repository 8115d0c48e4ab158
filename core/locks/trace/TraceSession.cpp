#include "core/locks/trace/TraceSession.h"

#include "core/base/Bytes.h"
#include "core/locks/formats/Secrets.h"
#include "core/locks/trace/TraceAnalyzer.h"

#include <QStringList>

namespace lockscope::trace {
namespace {

TraceError makeUntracedLocksError(const QByteArrayList& lockNames)
{
    constexpr qsizetype maxListedLocks = 10;
    QStringList names;
    for (const QByteArray& name : lockNames.mid(0, maxListedLocks))
        names += toDisplayText(SecretMask({}, name)(name), 200);
    if (lockNames.size() > maxListedLocks)
        names += QStringLiteral("…");
    return {.cause = TraceError::Cause::UntracedLocks, .detail = names.join(", ")};
}

} // namespace

TraceSession::TraceSession(const LockRules& rules, int lockSetSize)
    : m_analyzer(std::make_unique<TraceAnalyzer>(rules, lockSetSize))
{
}

TraceSession::~TraceSession() = default;

SearchVerdict TraceSession::getVerdict() const
{
    const std::set<TraceLimit>& limits = m_result->exceededLimits;
    SearchVerdict verdict;
    verdict.gaps.setFlag(SearchVerdict::TraceNotStarted, !m_hasStarted)
        .setFlag(SearchVerdict::TraceUnfinished, m_stage != Stage::Ended)
        .setFlag(SearchVerdict::WaitsOmitted,
                 limits.contains(TraceLimit::RequestsPerLock) || limits.contains(TraceLimit::GraphEdges));
    for (const TraceError& error : m_errors)
        verdict.gaps |= error.getGap();
    return verdict;
}

void TraceSession::beginSession()
{
    m_stage = Stage::Running;
    m_hasStarted = true;
    emit updated();
}

void TraceSession::publishResult()
{
    m_result = std::make_shared<const TraceResult>(m_analyzer->buildResult());
    emit updated();
}

void TraceSession::endSession(const std::function<void(TraceResult&)>& amendResult)
{
    m_analyzer->finish();
    if (const qint64 lostLineCount = m_analyzer->getLostLineCount(); lostLineCount > 0)
        addError({.cause = TraceError::Cause::CorruptLines, .value = lostLineCount});
    if (const QByteArrayList lockNames = m_analyzer->getUntracedLockNames(); !lockNames.isEmpty())
        addError(makeUntracedLocksError(lockNames));
    TraceResult result = m_analyzer->buildResult();
    if (amendResult)
        amendResult(result);
    m_result = std::make_shared<const TraceResult>(std::move(result));
    m_analyzer.reset();
    m_stage = Stage::Ended;
    emit updated();
    emit ended();
}

} // namespace lockscope::trace
