#pragma once

#include "core/lessons/runtime/Drill.h"
#include "ui/lessons/LessonPage.h"

class QLabel;

namespace lockscope {

class Banner;
class LessonLabel;
class QuestionBox;
class Session;

/// A drill: injects a fault into the session's sandbox and checks the learner's diagnosis.
class DrillPage : public LessonPage {
    Q_OBJECT

public:
    DrillPage(const Lesson& lesson, LessonProgress& progress, Session& session);

signals:
    void locksRequested();

private:
    QWidget* createAnswerPane();
    void startDrill();
    void onDeploymentChanged();
    void injectFault();
    void checkAnswers();
    void onLockedNodesCounted(const Result<int>& lockedNodeCount);
    void updateProgressLabel();

    DrillLesson m_content;
    Session& m_session;
    std::unique_ptr<Drill> m_drill;
    int m_caseIndex = 0;
    bool m_isWaitingForSandbox = false;

    QLabel* m_progressLabel;
    Banner* m_ticketBanner;
    QuestionBox* m_lockQuestionBox;
    QuestionBox* m_causeQuestionBox;
    Banner* m_resultBanner;
    LessonLabel* m_explanationLabel;
    QAction* m_startAction;
    QAction* m_showLocksAction;
    QAction* m_checkAction;
};

} // namespace lockscope
