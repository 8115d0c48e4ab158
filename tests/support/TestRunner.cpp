#include "tests/support/TestRunner.h"

#include "core/base/ApplicationInfo.h"

namespace lockscope::test {

QMap<QString, TestFactory>& getTestRegistry()
{
    static QMap<QString, TestFactory> tests;
    return tests;
}

void isolateEnvironment(const QString& homeDirectory)
{
    for (const char* variableName : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variableName, homeDirectory.toUtf8());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("LC_ALL", "C.UTF-8");
    qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    qputenv("QTEST_DISABLE_STACK_DUMP", "1");
    qunsetenv("LANGUAGE");
    qunsetenv("LOCKSCOPE_FORMATS");
    qunsetenv("REDISCLI_AUTH");
    if (qEnvironmentVariableIsEmpty("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=1");
    setApplicationInfo();
}

int runNamedTest(QStringList arguments)
{
    const TestFactory createTest = arguments.size() > 1 ? getTestRegistry().value(arguments.takeAt(1)) : nullptr;
    if (!createTest) {
        qCritical().noquote() << "Name one of these tests:" << getTestRegistry().keys().join(' ');
        return 2;
    }
    const std::unique_ptr<QObject> test(createTest());
    const int failureCount = QTest::qExec(test.get(), arguments);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    return failureCount;
}

} // namespace lockscope::test
