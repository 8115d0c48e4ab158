#include "core/locks/inspect/FormatPreview.h"

#include "core/base/Tr.h"
#include "core/deployment/Deployment.h"
#include "core/keys/Serialised.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/formats/declarative/Storage.h"
#include "core/locks/inspect/Lock.h"
#include "core/locks/inspect/discovery/KeyScanner.h"
#include "core/locks/inspect/discovery/ScanThrottle.h"

namespace lockscope {
namespace {

using MatchStatus = FormatPreview::Row::MatchStatus;

void readKeys(Keyspace& keyspace, const QList<KeyReadRequest>& keys, QObject* context,
              const Callback<QList<KeyReadResponse>>& callback)
{
    new KeyReader(std::bind_front(&Keyspace::sendPipeline, &keyspace), keys, false, callback, context);
}

/// The glob has a wildcard at both ends, so that it matches keys with a serialiser wrapper.
Command buildScanFilter(const FormatDefinition& definition)
{
    const Patterns& keys = definition.variants.first().keys;
    if (definition.variants.size() > 1 || keys.size() != 1)
        return {};
    return {"MATCH", '*' + keys.first().toGlob() + '*'};
}

} // namespace

void readExampleKey(Deployment& deployment, const QByteArray& key, QObject* context,
                    const std::function<void(const KeyReadResult&)>& callback)
{
    const auto selectBestResult = [callback](const QList<QList<KeyReadResponse>>& responses) {
        const auto rankResult = [](const QList<KeyReadResponse>& keyspaceResponses) {
            return keyspaceResponses.first().readResult.getSnapshot()
                       ? 2
                       : int(!keyspaceResponses.first().readResult.isAbsent());
        };
        callback(std::ranges::max(responses, {}, rankResult).first().readResult);
    };
    const QList<Keyspace*>& keyspaces = deployment.keyspaces();
    const auto callbacks = gatherResults<QList<KeyReadResponse>>(keyspaces.size(), {context, selectBestResult});
    for (qsizetype i = 0; i < keyspaces.size(); ++i)
        readKeys(*keyspaces.at(i), {{.key = key, .fieldSelector = findFieldSelector(key)}}, context, callbacks.at(i));
}

FormatPreview::FormatPreview(Deployment& deployment, const FormatDefinition& definition, QObject* parent)
    : QObject(parent)
    , m_format(definition)
{
    for (Keyspace* keyspace : deployment.keyspaces()) {
        for (Node* node : keyspace->masters())
            m_masters.append({keyspace, node});
    }
    scanNextMaster();
}

FormatPreview::~FormatPreview() = default;

QString FormatPreview::formatSummary() const
{
    const qsizetype heldCount = std::ranges::count(m_rows, MatchStatus::Held, &Row::status);
    const QString countText =
        Tr::tr("Keys with a matching name: %1. Held locks among them: %2.").arg(m_rows.size()).arg(heldCount);
    const QString progressText = !isFinished()                  ? Tr::tr("Still searching…")
                                 : m_rows.size() >= maxKeyCount ? Tr::tr("The search stopped at its key limit.")
                                                                : m_errorMessage;
    return (countText + u' ' + progressText).trimmed();
}

void FormatPreview::scanNextMaster()
{
    Node* node = m_masters.first().node;
    if (!node)
        return finishMaster(Tr::tr("A node left the deployment."));
    m_scan = new KeyScanner(*node, this);
    m_throttle = std::make_unique<ScanThrottle>(*node);
    connect(node, &QObject::destroyed, m_throttle.get(),
            [this] { finishMaster(Tr::tr("A node left the deployment.")); });
    connect(m_scan, &KeyScanner::pageFound, this, &FormatPreview::onPage);
    connect(m_scan, &KeyScanner::failed, this, [this](const Error& error) { finishMaster(error.message); });
    m_seenKeys.clear();
    m_visitedBeforeStep = 0;
    m_stepStartedAt = Clock::now();
    m_scan->start(KeyScanner::Mode::Stepwise, buildScanFilter(m_format.definition()));
}

void FormatPreview::onPage(const Replies& page)
{
    QList<KeyReadRequest> keys;
    for (const Reply& key : page) {
        const QList<FormatVariant>& variants = m_format.definition().variants;
        const auto variant =
            std::ranges::find_if(variants, [name = unwrapKey(key.bytes)](const FormatVariant& candidate) {
                return candidate.matchesKey(name);
            });
        if (variant == variants.end() || m_seenKeys.contains(key.bytes) || m_rows.size() + keys.size() >= maxKeyCount)
            continue;
        m_seenKeys += key.bytes;
        keys.append({.key = key.bytes,
                     .fieldSelector = variant->isEmbeddedInData ? storage::getFieldSelector(*variant)
                                                                : findFieldSelector(key.bytes)});
    }
    if (keys.isEmpty())
        return continueScan();
    readKeys(*m_masters.first().keyspace, keys, this,
             {m_throttle.get(), std::bind_front(&FormatPreview::readCompanions, this)});
}

void FormatPreview::readCompanions(const QList<KeyReadResponse>& responses)
{
    QList<LockSnapshot> snapshots;
    QList<KeyReadRequest> keys;
    QList<qsizetype> snapshotIndexes; // For each entry of `keys`, its index in `snapshots`.
    for (const KeyReadResponse& response : responses) {
        if (const KeyReadError* readError = response.readResult.getError())
            m_rows.append({response.readResult.key, MatchStatus::Unreadable, readError->detail});
        if (!response.readResult.getSnapshot())
            continue;
        Companions companions;
        m_format.addCompanions(*response.readResult.getSnapshot(), companions);
        for (const QByteArray& key : std::as_const(companions.keys)) {
            keys.append({.key = key, .fieldSelector = companions.findFieldSelector(key)});
            snapshotIndexes += snapshots.size();
        }
        snapshots.append({*response.readResult.getSnapshot()});
    }
    const auto onCompanions = [this, snapshots, snapshotIndexes](const QList<KeyReadResponse>& companions) {
        QList<LockSnapshot> completeSnapshots = snapshots;
        for (qsizetype i = 0; i < companions.size(); ++i) {
            if (const KeySnapshot* companion = companions.at(i).readResult.getSnapshot())
                completeSnapshots[snapshotIndexes.at(i)].companions += *companion;
        }
        std::ranges::for_each(completeSnapshots, std::bind_front(&FormatPreview::classifyKey, this));
        std::ranges::sort(m_rows, {}, [](const Row& row) { return std::tie(row.status, row.key); });
        emit changed();
        continueScan();
    };
    if (keys.isEmpty())
        return onCompanions({});
    readKeys(*m_masters.first().keyspace, keys, this, {m_throttle.get(), onCompanions});
}

void FormatPreview::classifyKey(const LockSnapshot& snapshot)
{
    const KeySnapshot& mainKey = snapshot.mainKey;
    Row row{mainKey.key, MatchStatus::Mismatch, formatStoredValue(mainKey, 200)};
    if (const std::optional<LockState> state = mainKey.isOversized || isCompanion(mainKey)
                                                   ? std::nullopt
                                                   : m_format.decodeLock(RecognitionContext(snapshot))) {
        row.status = state->isFree() ? MatchStatus::Free : MatchStatus::Held;
        row.detail = state->isFree() ? row.detail : describeHolders(state->holders);
    }
    if (const std::optional<LockState> currentState = recogniseLock(snapshot, {}))
        row.currentFormat = formatTitle(currentState->format);
    m_rows += row;
}

void FormatPreview::continueScan()
{
    if (m_rows.size() >= maxKeyCount)
        m_masters.resize(1);
    if (m_rows.size() >= maxKeyCount || !m_scan->isRunning())
        return finishMaster();
    const ScanThrottle::StepCost step{duration_cast<std::chrono::microseconds>(Clock::now() - m_stepStartedAt), 1,
                                      m_scan->visitedCount()
                                          - std::exchange(m_visitedBeforeStep, m_scan->visitedCount())};
    QTimer::singleShot(m_throttle->computeDelay(step, ScanRate::Throttled), m_throttle.get(), [this] {
        m_stepStartedAt = Clock::now();
        m_scan->setPaused(false);
    });
}

void FormatPreview::finishMaster(const QString& errorMessage)
{
    if (!errorMessage.isEmpty())
        m_errorMessage = Tr::tr("There may be more: %1").arg(errorMessage);
    if (KeyScanner* scan = std::exchange(m_scan, nullptr)) {
        scan->stop();
        scan->disconnect(this);
        scan->deleteLater();
    }
    m_throttle.reset();
    m_masters.removeFirst();
    if (!m_masters.isEmpty())
        scanNextMaster();
    emit changed();
}

} // namespace lockscope
