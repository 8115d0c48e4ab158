#pragma once

#include "ui/trace/TracePage.h"

class QLabel;

namespace lockscope {

class CommandPane;
class LaneView;

/// Shows the timeline above the commands of the selected hold or wait.
class TimelinePage : public TracePage {
    Q_OBJECT

public:
    TimelinePage();

protected:
    void refresh() override;

private:
    void showSelectedSpan();

    LaneView* m_laneView;
    QLabel* m_captionLabel;
    CommandPane* m_commandPane;
};

} // namespace lockscope
