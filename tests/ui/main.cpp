#include "tests/support/TestRunner.h"
#include "ui/common/Theme.h"

#include <QApplication>

namespace {

struct ThemedApplication : QApplication {
    ThemedApplication(int& argc, char** argv)
        : QApplication(argc, argv)
    {
        lockscope::applyTheme(lockscope::Appearance::Light);
    }
};

} // namespace

int main(int argc, char** argv)
{
    return lockscope::test::runTestMain<ThemedApplication>(argc, argv);
}
