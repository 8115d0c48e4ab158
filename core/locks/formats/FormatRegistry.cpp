#include "core/locks/formats/FormatRegistry.h"

#include "core/locks/formats/FormatFiles.h"
#include "core/locks/formats/declarative/DeclarativeFormat.h"
#include "core/locks/formats/structures/Structures.h"

#include <atomic>
#include <list>
#include <map>
#include <mutex>
#include <utility>

namespace lockscope {
namespace {

const QList<FormatDefinition>& getBundledDefinitions()
{
    static const QList<FormatDefinition> definitions = [] {
        const FormatFiles files = readFormatFiles({":/formats"});
        if (!files.errors.isEmpty())
            qFatal("%s", qPrintable(files.errors.first()));
        return files.definitions;
    }();
    return definitions;
}

const FormatRegistry& getBundledRegistry()
{
    static const FormatRegistry registry;
    return registry;
}

std::atomic<const FormatRegistry*> activeRegistry = nullptr;
thread_local const FormatRegistry* threadRegistry = nullptr;

struct RecordedRegistries {
    std::mutex mutex;
    std::map<QByteArray, FormatRegistry> registriesByDefinitions;
};

RecordedRegistries& getRecordedRegistries()
{
    static RecordedRegistries registries;
    return registries;
}

} // namespace

FormatRegistry::ThreadScope::ThreadScope(const FormatRegistry* registry)
    : m_previous(std::exchange(threadRegistry, registry ? registry : threadRegistry))
{
}

FormatRegistry::ThreadScope::~ThreadScope()
{
    threadRegistry = m_previous;
}

FormatRegistry::FormatRegistry(const QList<FormatDefinition>& userFormats)
{
    for (const FormatDefinition& definition : userFormats) {
        addFormat(definition);
        m_userDefinitions += definition.sourceJson;
    }
    addRedissonLocks(m_formats);
    addRedissonReadWriteLock(m_formats);
    addRedissonGroupLock(m_formats);
    addRedissonSemaphore(m_formats);
    addRedissonCounters(m_formats);
    addSymfonyLock(m_formats);
    addDistributedLockSets(m_formats);
    addNodeSemaphore(m_formats);
    for (const FormatDefinition& definition : getBundledDefinitions())
        addFormat(definition);

    for (const auto& format : m_formats) {
        m_formatsById.insert(format->traits().id, format.get());
        if (format->getNamingScheme() && std::ranges::count(m_namingSchemes, format->getNamingScheme()) == 0)
            m_namingSchemes.push_back(format->getNamingScheme());
    }
    m_namingSchemes.push_back(&m_declarativeScheme);
}

const FormatRegistry& FormatRegistry::getCurrent()
{
    const FormatRegistry* registry = threadRegistry ? threadRegistry : activeRegistry.load();
    return registry ? *registry : getBundledRegistry();
}

void FormatRegistry::replaceCurrent(const QList<FormatDefinition>& userFormats)
{
    static std::list<FormatRegistry> retainedRegistries;
    QHash<QByteArrayView, const Format*> formatsById = getCurrent().m_formatsById;
    FormatRegistry& registry = retainedRegistries.emplace_back(userFormats);
    formatsById.insert(registry.m_formatsById);
    registry.m_formatsById = formatsById;
    activeRegistry = &registry;
}

const FormatRegistry& FormatRegistry::loadRecorded(const QByteArrayList& jsonDefinitions)
{
    QList<FormatDefinition> definitions;
    for (const QByteArray& json : jsonDefinitions) {
        if (const Result<FormatDefinition> definition = parseFormatDefinition(json))
            definitions += *definition;
    }
    RecordedRegistries& recordedRegistries = getRecordedRegistries();
    const std::scoped_lock lock(recordedRegistries.mutex);
    return recordedRegistries.registriesByDefinitions.try_emplace(jsonDefinitions.join('\n'), definitions)
        .first->second;
}

const Format* FormatRegistry::findById(QByteArrayView id) const
{
    if (const Format* format = m_formatsById.value(id); format || id.isEmpty())
        return format;
    RecordedRegistries& recordedRegistries = getRecordedRegistries();
    const std::scoped_lock lock(recordedRegistries.mutex);
    for (const auto& [jsonDefinitions, registry] : recordedRegistries.registriesByDefinitions) {
        if (const Format* format = registry.m_formatsById.value(id))
            return format;
    }
    return nullptr;
}

bool FormatRegistry::isBundled(const QByteArray& id)
{
    return getBundledRegistry().m_formatsById.contains(id);
}

void FormatRegistry::addFormat(const FormatDefinition& definition)
{
    auto format = std::make_unique<DeclarativeFormat>(definition);
    m_declarativeScheme.addDefinition(format->definition());
    m_formats.push_back(std::move(format));
}

} // namespace lockscope
