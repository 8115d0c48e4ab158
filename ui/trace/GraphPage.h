#pragma once

#include "ui/trace/TracePage.h"

class QPushButton;

namespace lockscope {

class Banner;
class GraphView;

/// Shows the wait-for graph at the end of the trace, and offers the release that would break each cycle.
class GraphPage : public TracePage {
    Q_OBJECT

public:
    GraphPage();

protected:
    void refresh() override;

private:
    Banner* m_banner;
    QPushButton* m_releaseButton;
    GraphView* m_graphView;
    QList<trace::HeldLock> m_deadlockVictims;
};

} // namespace lockscope
