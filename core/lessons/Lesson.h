#pragma once

#include "core/base/LocalizedText.h"
#include "core/demo/SandboxFault.h"
#include "core/lab/Scenario.h"
#include "core/locks/engine/LockSpec.h"
#include "core/script/testcase/ScriptTestCase.h"

#include <QHash>

#include <variant>

/// The contents of a lesson.json. docs/lessons.md describes the file format.
namespace lockscope {

/// A multiple-choice question that the learner answers before the server shows the result.
struct Question {
    LocalizedText text;
    QList<LocalizedText> choices;
    int answerIndex = 0;
};

/// A command to predict and run or, if the step has cases, an exercise.
struct ScriptStep {
    LocalizedText text;
    Command command; ///< The initial command in the workbench. Its numkeys may be intentionally wrong.
    bool isOnCluster = false;
    std::optional<Question> question;
    QList<ScriptTestCase> testCases; ///< Never empty. The setup of the first test case precedes every run.
    LocalizedText explanation;

    LocalizedText hint;
    bool isExercise = false;
    Command solution;            ///< Empty if the solution is withheld.
    QList<Command> wrongAnswers; ///< Plausible answers that `testCases` must reject.
};

struct ScriptLesson {
    QList<ScriptStep> steps;
};

/// One action in a race. Each client has its own variables, which store replies.
struct RaceStep {
    enum class Action { Narrate, Send, Lock, Unlock, Enter, Leave, Crash, Stop, Start, Replicate, SkipTime, Wait };
    static constexpr int noClient = -1;

    Action action = Action::Narrate;
    int clientIndex = noClient; ///< Index 0 is client A.
    LocalizedText narration;
    QByteArrayList conditions; ///< Names of variables that must be true or, with a "!" prefix, false.

    Command command;            ///< For Send. An argument may be `${variable}` or `${variable+1}`.
    QList<int> nodeIndices;     ///< For Send, Stop and Start. For Replicate, the replica and then its master.
    Millis duration{};          ///< For SkipTime and Wait.
    QByteArray mutexName;       ///< For Enter and Leave: a mutex in the client's process.
    QByteArray replyVariable;   ///< The variable that receives the reply.
    QByteArray expectedReply;   ///< If not empty, `replyVariable` receives whether the reply equals this value.
    QByteArray variableToClear; ///< A variable that is set to false.
    bool isIncrement = false; ///< If the reply is affirmative, the client assumes that it has incremented the counter.

    std::optional<lab::ScheduleAction>
        labAction; ///< The equivalent action in the lab, which does not model the counter.
};

/// One version of a race: with the fix or without it.
struct Race {
    int clientCount = 2;
    QStringList nodeNames;
    QList<int> lockNodes; ///< The indices of the nodes that store the lock.
    bool isRedlock = false;
    int counterNode = 0;
    LockSpec lock; ///< The lock that the Lock and Unlock actions use.
    bool hasWatchdog = false;

    QList<RaceStep> setup;
    QList<RaceStep> steps;
    std::optional<Question> question;

    int expectedJobCount = 0;         ///< The number of increments that the clients should have counted at the end.
    QList<StateAssertion> assertions; ///< Checked on `counterNode` at the end.
    LocalizedText outcome;
    /// If not empty, the learner can then stop nodes and control the clients, and this text suggests how.
    LocalizedText freePlayHint;

    std::optional<lab::Experiment> experiment; ///< The race's lock as a lab experiment.
    QHash<QByteArray, QString> scriptNames;    ///< Maps a script's source to its file name.
};

struct RaceLesson {
    LocalizedText fix;
    Race brokenRace;
    Race fixedRace;
};

/// An exercise to implement a lock. An answer passes if the model checker finds no violation.
struct LockLesson {
    lab::Experiment initialExperiment;
    QByteArray solution; ///< Empty if the solution is withheld.
    QByteArrayList wrongAnswers;
    LocalizedText hint;
    LocalizedText explanation;
};

struct DrillCase {
    SandboxFault fault = SandboxFault::NoExpiry;
    LocalizedText cause;
    LocalizedText explanation;
};

struct DrillLesson {
    QList<DrillCase> cases;
    QByteArrayList services; ///< Each drill uses one of these service names in its lock keys.
};

struct Lesson {
    QString id; ///< The path of the lesson's directory.
    LocalizedText title;
    LocalizedText intro;
    std::variant<ScriptLesson, RaceLesson, LockLesson, DrillLesson> content;
    QList<LocalizedText> allTexts;

    /// Returns the number of units of progress: the steps of a script lesson, the two versions of a race, the cases of
    /// a drill, or 1 for a lock lesson.
    int getPartCount() const;
    /// Returns the indices of the parts that the learner answers with code.
    QList<int> listExerciseParts() const;
    /// Returns the last component of the directory path, which is the same on every computer.
    QString getName() const { return id.section(u'/', -1); }
    bool isBundled() const { return id.startsWith(u':'); }
};

} // namespace lockscope
