#include "app/cli/Redaction.h"

#include "core/locks/formats/Secrets.h"
#include "core/locks/inspect/LockSource.h"

namespace lockscope::cli {
namespace {

std::optional<SecretMask> outputMask;

void registerAllRecords(const LockStore& store)
{
    for (const RecordPtr& record : store.records())
        outputMask->addKey(record->getState().format, record->lock.id.key);
}

} // namespace

void enableRedaction()
{
    outputMask.emplace();
}

void registerSecrets(const QByteArray& format, const QByteArray& key)
{
    if (outputMask)
        outputMask->addKey(format, key);
}

void registerSecrets(const LockSource& source)
{
    if (!outputMask)
        return;
    const LockStore& store = source.getStore();
    registerAllRecords(store);
    QObject::connect(&store, &LockStore::restored, &store, [&store] { registerAllRecords(store); });
    QObject::connect(&store, &LockStore::recordChanged, &store, [&store](const LockId& id) {
        // Bounds memory in a long watch. Locks that the store has evicted are never printed again, so their secrets can
        // be dropped.
        if (outputMask->getSecretCount() > 3 * SearchSettings::maxLocks) {
            outputMask.emplace();
            registerAllRecords(store);
        }
        if (const RecordPtr record = store.findRecord(id))
            outputMask->addKey(record->getState().format, id.key);
    });
}

QByteArray redact(const QByteArray& text)
{
    return outputMask ? (*outputMask)(text) : text;
}

QString redact(const QString& text)
{
    return outputMask ? (*outputMask)(text) : text;
}

QJsonObject redact(const QJsonObject& json)
{
    return outputMask ? (*outputMask)(QJsonValue(json)).toObject() : json;
}

} // namespace lockscope::cli
