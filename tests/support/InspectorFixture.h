#pragma once

#include "core/locks/inspect/Inspector.h"
#include "core/locks/inspect/findings/Finding.h"
#include "tests/support/TestServer.h"

namespace lockscope::test {

/// A live Inspector that has completed its initial scan, with the events that it has emitted.
class InspectorFixture {
public:
    explicit InspectorFixture(const Profile& profile, const SearchSettings& searchSettings = {});
    explicit InspectorFixture(const TestServer& server, const SearchSettings& searchSettings = {});

    Inspector* operator->() { return &m_inspector; }
    Inspector& inspector() { return m_inspector; }

    /// Returns the record of `key` in the first keyspace or the Redlock set. Returns null if there is no record, not
    /// even of a released lock.
    RecordPtr findRecord(const QByteArray& key) const;
    bool isHeld(const QByteArray& key) const;
    /// Returns the finding ids of `key`, most severe first.
    QByteArrayList getFindingIds(const QByteArray& key) const;
    QList<Event> getEvents(Event::Kind kind) const;

private:
    Deployment m_deployment;
    Inspector m_inspector;
    QList<Event> m_events;
};

} // namespace lockscope::test
