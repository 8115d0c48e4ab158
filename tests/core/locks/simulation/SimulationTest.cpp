#include "tests/core/locks/simulation/Simulation.h"

#include "core/base/KeyValuePairs.h"
#include "tests/support/TestRunner.h"

namespace lockscope::test::simulation {

/// docs/testing.md lists the environment variables that configure this test.
class SimulationTest : public QObject {
    Q_OBJECT

private slots:
    void neverReportsHeldLockAsFree_data()
    {
        QTest::addColumn<TestDeployment::TopologyKind>("topology");
        QTest::addColumn<QString>("faultNames");
        QTest::newRow("server") << TestDeployment::TopologyKind::Server << "";
        QTest::newRow("crowded") << TestDeployment::TopologyKind::LargeServer << "drop,deny-keys";
        QTest::newRow("evicting") << TestDeployment::TopologyKind::EvictingServer << "cache-flood,evict";
        QTest::newRow("cluster") << TestDeployment::TopologyKind::Cluster << "";
    }

    void neverReportsHeldLockAsFree()
    {
        QFETCH(TestDeployment::TopologyKind, topology);
        QFETCH(QString, faultNames);
        const SimulationOptions options{
            .topology = topology,
            .seed = qEnvironmentVariable("LOCKSCOPE_SIM_SEED", "1").toUInt(),
            .passCount = qEnvironmentVariable("LOCKSCOPE_SIM_PASSES", "1").toInt(),
            .faultNames = qEnvironmentVariable("LOCKSCOPE_SIM_FAULTS", faultNames).split(u',', Qt::SkipEmptyParts)};
        for (const QString& name : options.faultNames) {
            QVERIFY2(name == "none" || std::ranges::count(getAllFaults(), name, &FaultDefinition::name) == 1,
                     qPrintable("There is no fault named " + name));
        }

        Simulation simulation(options);
        if (const QStringList violations = simulation.run(); !violations.isEmpty()) {
            QTextStream(stdout) << (simulation.getRelevantSteps(violations, 150) + violations).join(u'\n') << Qt::endl;
            QFAIL(qPrintable(QStringLiteral("LOCKSCOPE_SIM_SEED=%1 LOCKSCOPE_SIM_PASSES=%2 LOCKSCOPE_SIM_FAULTS=%3: %4")
                                 .arg(options.seed)
                                 .arg(options.passCount)
                                 .arg(options.faultNames.join(u','), violations.first())));
        }

        const QMap<QString, int> coverageCounts = simulation.getCoverageCounts();
        QTextStream(stdout) << QTest::currentDataTag() << ", seed " << options.seed << Qt::endl;
        for (const auto& [counterName, count] : getKeyValuePairs(coverageCounts)) {
            QTextStream(stdout) << QString::number(count).rightJustified(8) << "  " << counterName << Qt::endl;
            QVERIFY2(count > 0, qPrintable("The run proves nothing about this " + counterName));
        }
    }
};

LOCKSCOPE_TEST(SimulationTest)

} // namespace lockscope::test::simulation

#include "SimulationTest.moc"
