#pragma once

#include "core/lessons/runtime/RaceEvent.h"

#include <QWidget>

class QCheckBox;

namespace lockscope {

/// Controls shown after a race ends, to stop and start the lock's nodes and to lock and unlock as either client.
class FreePlayPanel : public QWidget {
    Q_OBJECT

public:
    explicit FreePlayPanel(const Race& race);

    void updateFromScene(const RaceEvent::LaneStates& scene);

signals:
    void stepRequested(const lockscope::RaceStep& step);

private:
    QMap<int, QCheckBox*> m_nodeCheckBoxes;
};

} // namespace lockscope
