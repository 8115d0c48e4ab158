#include "app/cli/SearchProgress.h"

#include "app/cli/Console.h"
#include "core/locks/report/SearchSummary.h"

#include <QEventLoop>

namespace lockscope::cli {

SearchProgress::SearchProgress(const Inspector& inspector)
{
    m_timer.callOnTimeout(this, [&inspector] {
        const SearchSummary summary = buildSearchSummary(inspector);
        printProgress(summary.headline + "; " + summary.scopeText + ". Ctrl-C stops and prints partial results.");
    });
    m_timer.start(400ms);
    connect(&inspector, &Inspector::ready, &m_timer, &QTimer::stop);
}

void waitForInitialScan(const Inspector& inspector)
{
    QEventLoop loop;
    const SearchProgress progress(inspector);
    QObject::connect(&inspector, &Inspector::ready, &loop, &QEventLoop::quit);
    loop.exec();
}

} // namespace lockscope::cli
