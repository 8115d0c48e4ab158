#pragma once

#include "ui/trace/TracePage.h"

class QPushButton;

namespace lockscope {

class Banner;
class CommandPane;
class ReadOnlyTable;

/// Lists the trace's findings, each with its commands as evidence.
class FindingsPage : public TracePage {
    Q_OBJECT

public:
    FindingsPage();

protected:
    void refresh() override;

private:
    void showCurrentFinding();

    ReadOnlyTable* m_table;
    Banner* m_explanationBanner;
    QPushButton* m_releaseButton;
    CommandPane* m_commandPane;
    QList<trace::TraceDiagnostic> m_diagnostics; ///< Indexed by row.
};

} // namespace lockscope
