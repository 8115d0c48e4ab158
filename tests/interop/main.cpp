#include "tests/support/TestRunner.h"

#include <QCoreApplication>

int main(int argc, char** argv)
{
    return lockscope::test::runTestMain<QCoreApplication>(argc, argv);
}
