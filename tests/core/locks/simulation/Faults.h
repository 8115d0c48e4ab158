#pragma once

#include <QList>
#include <QString>

#include <functional>

namespace lockscope::test::simulation {

class SeededRandom;
class SimulatedUser;
class TestDeployment;
class SimulatedWorkers;

struct InjectedFault {
    QString detail;
    /// Removes the fault. Returns whether the fault took effect, according to the proxies, the servers or the workers.
    std::function<bool()> revert;
};

struct FaultDefinition {
    /// Faults of different layers can be combined if they are injected in this order and reverted in reverse order.
    enum class Layer { Application, Network, Permissions, Topology };

    enum class Requirement { None, Cluster, Databases, Eviction };

    struct Target {
        TestDeployment& deployment;
        SimulatedWorkers& workers;
        SimulatedUser& user;
        SeededRandom& random;
    };

    QString name;
    Layer layer = Layer::Network;
    std::function<InjectedFault(const Target&)> inject;
    Requirement requirement = Requirement::None;
};

const QList<FaultDefinition>& getAllFaults();

} // namespace lockscope::test::simulation
