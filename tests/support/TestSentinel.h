#pragma once

#include "tests/support/TestNode.h"

namespace lockscope::test {

/// A real master, its replica, and one Sentinel that monitors them as "mymaster" and is ready to fail over.
struct TestSentinel {
    /// `configuration` has extra configuration lines for the Sentinel.
    explicit TestSentinel(const QByteArrayList& configuration = {});

    Endpoint endpoint() const;
    QString getUrl() const { return endpoint().toUrlWithPassword(); }

    TestNode master;
    std::unique_ptr<TestNode> replica = startReplica(master.endpoint());
    TestNode sentinel;
};

} // namespace lockscope::test
