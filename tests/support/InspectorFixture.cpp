#include "tests/support/InspectorFixture.h"

#include <QSignalSpy>

namespace lockscope::test {

InspectorFixture::InspectorFixture(const Profile& profile, const SearchSettings& searchSettings)
    : m_deployment(profile)
    , m_inspector(m_deployment, searchSettings)
{
    QObject::connect(&m_inspector.getStore(), &LockStore::eventAdded,
                     [this](const Event& event) { m_events.append(event); });
    if (!QSignalSpy(&m_inspector, &Inspector::ready).wait(int(Millis(2min).count())))
        qFatal("The inspector never finished its first look");
}

InspectorFixture::InspectorFixture(const TestServer& server, const SearchSettings& searchSettings)
    : InspectorFixture(Profile{.endpoints = {server.endpoint()}}, searchSettings)
{
}

RecordPtr InspectorFixture::findRecord(const QByteArray& key) const
{
    return m_inspector.getStore().findRecord(m_inspector.getStore().makeLockId(key, 0));
}

bool InspectorFixture::isHeld(const QByteArray& key) const
{
    return findRecord(key) && !findRecord(key)->goneAt;
}

QByteArrayList InspectorFixture::getFindingIds(const QByteArray& key) const
{
    QByteArrayList ids;
    if (const RecordPtr record = findRecord(key)) {
        for (const FindingRule* rule : record->findings)
            ids.append(rule->id);
    }
    return ids;
}

QList<Event> InspectorFixture::getEvents(Event::Kind kind) const
{
    QList<Event> matchingEvents = m_events;
    matchingEvents.removeIf([kind](const Event& event) { return event.kind != kind; });
    return matchingEvents;
}

} // namespace lockscope::test
