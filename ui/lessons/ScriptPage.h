#pragma once

#include "core/lessons/runtime/ExerciseRunner.h"
#include "core/script/callparser/ParsedEvalCommand.h"
#include "ui/lessons/LessonPage.h"

class QLabel;
class QPushButton;
class QStackedWidget;
class QTabBar;

namespace lockscope {

class Banner;
class LessonLabel;
class QuestionBox;
class ScriptEditorPane;

/// A script lesson, shown one step at a time next to a script editor.
class ScriptPage : public LessonPage {
    Q_OBJECT

public:
    ScriptPage(const Lesson& lesson, LessonProgress& progress);

private:
    const ScriptStep& getCurrentStep() const;
    bool isUnmodified() const;
    void showStep();
    void setHasManualWrites(bool hasManualWrites);
    void updateTabLabels();
    void loadCommand(const Command& command);
    void goToNextStep();
    void goToPreviousStep();
    void resetStep();
    QByteArray getAnswer() const;
    void showSolution();

    /// Calls `continuation` once the step's server is ready, unless the current step has changed.
    void runWhenServerReady(void (ScriptPage::*continuation)());
    void runScript();
    void runFromCleanState();
    void onReplied(const ScriptCall& call, const Result<Reply>& reply);
    void onStateCaptured(const Result<TestCaseRun>& testRun);
    void checkAnswer();
    void evaluateAnswer();
    void onAnswerEvaluated(const QByteArray& submittedAnswer, const Result<TestCaseRun>& testRun);
    void showFailure(const QString& message);

    QList<ScriptStep> m_steps;
    ExerciseRunner m_exerciseRunner;
    /// Whether the learner has sent a write command in the console since the last run.
    bool m_hasManualWrites = false;
    std::unique_ptr<QObject> m_stepContext; ///< Callback context of all requests made for the current step.
    ParsedEvalCommand m_loadedCommand;
    bool m_wasRunUnmodified = false;

    QTabBar* m_stepTabBar;
    QLabel* m_kindLabel;
    LessonLabel* m_textLabel;
    QLabel* m_setupLabel;
    QuestionBox* m_questionBox;
    Banner* m_resultBanner;
    LessonLabel* m_explanationLabel;
    QStackedWidget* m_workAreaStack;
    QLabel* m_rawCommandLabel;
    ScriptEditorPane* m_editorPane;
    QAction* m_checkAction;
    QAction* m_solutionAction;
    QPushButton* m_checkButton;
    QPushButton* m_solutionButton;
};

} // namespace lockscope
