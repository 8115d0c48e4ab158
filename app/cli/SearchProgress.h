#pragma once

#include "core/locks/inspect/Inspector.h"

namespace lockscope::cli {

/// Shows a progress summary on the terminal during a slow initial scan.
class SearchProgress : public QObject {
public:
    explicit SearchProgress(const Inspector& inspector);

private:
    QTimer m_timer;
};

/// Blocks until the initial scan finishes, and shows its progress.
void waitForInitialScan(const Inspector& inspector);

} // namespace lockscope::cli
