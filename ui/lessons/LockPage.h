#pragma once

#include "ui/lessons/LessonPage.h"

namespace lockscope {

class Banner;
class LabPane;
class LessonLabel;

/// An exercise in which the learner writes a lock and the lab's model checker verifies it.
class LockPage : public LessonPage {
    Q_OBJECT

public:
    LockPage(const Lesson& lesson, LessonProgress& progress);

private:
    void loadCode(const QByteArray& code);
    void resetCode();
    void showSolution();
    void onEdited();
    void onSearchFinished();

    LockLesson m_content;
    Banner* m_resultBanner;
    LessonLabel* m_explanationLabel;
    QAction* m_solutionAction;
    QWidget* m_solutionButton;
    LabPane* m_pane;
};

} // namespace lockscope
