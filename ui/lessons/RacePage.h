#pragma once

#include "core/lessons/runtime/RaceRunner.h"
#include "ui/lessons/LessonPage.h"

class QCheckBox;
class QLabel;

namespace lockscope {

class Banner;
class FreePlayPanel;
class Inspector;
class LessonLabel;
class LockTable;
class QuestionBox;
class RaceCounterPanel;
class SequenceDiagram;

/// Steps or plays a race on a sequence diagram, above the live lock state and the shared counter.
class RacePage : public LessonPage {
    Q_OBJECT

public:
    RacePage(const Lesson& lesson, LessonProgress& progress);
    ~RacePage() override;

protected:
    void changeEvent(QEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* createToolBar();
    QWidget* createWorkArea();
    void updateFontMetrics();
    void restart();
    void updateDiagram();
    void exportImage();
    void openInLab();
    void updateFixLabel();
    void evaluateFreePlay();
    void advanceStep();
    void scheduleNextStep();
    void onRunStateChanged();
    void updateCaption();
    void showConclusion();

    RaceLesson m_race;
    std::unique_ptr<RaceRunner> m_runner;
    std::unique_ptr<Inspector> m_inspector;
    QTimer m_stepTimer;
    bool m_hasConcluded = false;
    bool m_isInFreePlay = false;

    QuestionBox* m_questionBox;
    QLabel* m_scriptLabel;
    Banner* m_resultBanner;
    LessonLabel* m_outcomeLabel;

    SequenceDiagram* m_diagram;
    QPlainTextEdit* m_codeView;
    QCheckBox* m_fixCheckBox;
    LessonLabel* m_captionLabel;
    LockTable* m_lockTable;
    RaceCounterPanel* m_counterPanel;
    QVBoxLayout* m_workAreaLayout = nullptr;
    std::unique_ptr<FreePlayPanel> m_freePlayPanel;
    QAction* m_stepAction;
    QAction* m_playAction;
    QAction* m_restartAction;
    QAction* m_fixAction;
    QAction* m_showCodeAction;
    QAction* m_openInLabAction;
};

} // namespace lockscope
