#pragma once

#include <QFrame>

class QLabel;

namespace lockscope {

class LessonLabel;
class RaceRunner;

/// Shows a race's shared counter and completed job count, and warns of lost updates or two simultaneous holders.
class RaceCounterPanel : public QFrame {
    Q_OBJECT

public:
    RaceCounterPanel();

    void updateFromRunner(const RaceRunner& runner);

private:
    LessonLabel* m_counterLabel;
    LessonLabel* m_jobCountLabel;
    QLabel* m_warningLabel;
};

} // namespace lockscope
