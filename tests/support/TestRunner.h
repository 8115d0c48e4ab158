#pragma once

#include <QTemporaryDir>
#include <QTest>

/// Registers `Class` at the end of a FooTest.cpp, so that the suite's executable can run it: `core-tests FooTest [Qt
/// Test arguments]`.
#define LOCKSCOPE_TEST(Class)                                                                                          \
    [[maybe_unused]] static const bool registered##Class = lockscope::test::registerTest<Class>();

namespace lockscope::test {

using TestFactory = QObject* (*)();
QMap<QString, TestFactory>& getTestRegistry();

template <class Test>
bool registerTest()
{
    getTestRegistry().insert(QString(Test::staticMetaObject.className()).section("::", -1),
                             []() -> QObject* { return new Test; });
    return true;
}

/// Isolates the tests and their child processes from the user's files, display, keychain and passwords.
void isolateEnvironment(const QString& homeDirectory);
int runNamedTest(QStringList arguments);

template <class Application>
int runTestMain(int& argc, char** argv)
{
    const QTemporaryDir homeDirectory;
    isolateEnvironment(homeDirectory.path());
    const Application application(argc, argv);
    return runNamedTest(application.arguments());
}

} // namespace lockscope::test
