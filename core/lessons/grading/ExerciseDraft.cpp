#include "core/lessons/grading/ExerciseDraft.h"

#include "core/base/Files.h"
#include "core/base/Tr.h"
#include "core/lab/LabFile.h"
#include "core/lessons/format/LessonFormat.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace lockscope {
namespace {

QJsonObject testCaseToJson(const ScriptTestCase& testCase)
{
    QJsonArray setup;
    for (const Command& command : testCase.setupCommands)
        setup.append(formatPromptCommand(command));
    QJsonArray state;
    for (const StateAssertion& assertion : testCase.assertions)
        state.append(QJsonArray{formatPromptCommand(assertion.command), assertion.expected});
    QJsonObject json{{"setup", setup}, {"state", state}};
    json.insert("reply", testCase.expectedReply);
    json.insert("arguments", testCase.arguments.isEmpty() ? QJsonValue(QJsonValue::Undefined)
                                                          : formatPromptCommand(testCase.arguments));
    return json;
}

QString getSuccessMessage()
{
    return Tr::tr("Your script passes every test case.");
}

QJsonObject exerciseToJson(const ExerciseDraft& exercise)
{
    const auto formatScriptReference = [&](const QByteArray& fileReference) -> QString {
        return exercise.scenario ? QString(fileReference)
                                 : formatPromptCommand(exercise.solution.withScript(fileReference).buildCommand());
    };
    const QJsonValue solution =
        exercise.isSolutionWithheld ? QJsonValue(QJsonValue::Undefined) : formatScriptReference("@solution.lua");
    QJsonObject json = exercise.scenario ? scenarioToJson(*exercise.scenario) : QJsonObject();
    if (exercise.scenario) {
        json["lock"] = formatScriptReference("@start.lua");
        json.insert("solution", solution);
    } else {
        QJsonArray casesJson;
        std::ranges::transform(exercise.testCases, std::back_inserter(casesJson), testCaseToJson);
        QJsonObject step{{"text", exercise.taskText},
                         {"command", formatScriptReference("@start.lua")},
                         {"cases", casesJson},
                         {"why", getSuccessMessage()}};
        step.insert("solution", solution);
        json["steps"] = QJsonArray{step};
    }
    json["format"] = 1;
    json["kind"] = exercise.scenario ? "lock" : "script";
    json["title"] = exercise.title;
    json["intro"] = exercise.taskText;
    return json;
}

} // namespace

QByteArray ExerciseDraft::getBlankStarterCode() const
{
    return scenario ? "function acquire(key, me)\n  return false\nend\n\nfunction release(key, me)\nend\n"
                    : "return nil\n";
}

Lesson ExerciseDraft::toLesson() const
{
    Lesson lesson{.id = title, .title = LocalizedText::fromString(title), .intro = LocalizedText::fromString(taskText)};
    if (scenario)
        lesson.content = LockLesson{{starterCode, *scenario}, solution.script};
    else
        lesson.content = ScriptLesson{{{.command = solution.withScript(starterCode).buildCommand(),
                                        .testCases = testCases,
                                        .isExercise = true,
                                        .solution = solution.buildCommand()}}};
    return lesson;
}

Result<QString> ExerciseDraft::writeToCourse(const QString& courseDirectory) const
{
    static const QRegularExpression separatorPattern(R"([^\p{L}\p{N}]+)");
    const QDir root(courseDirectory);
    const QString slug = title.toLower().left(40).replace(separatorPattern, " ").simplified().replace(u' ', u'-');
    qsizetype lessonNumber = root.entryList(QDir::Dirs | QDir::NoDotAndDotDot).size();
    QString name;
    do
        name = QString::number(++lessonNumber) + u'-' + slug;
    while (root.exists(name));

    QDir directory(root.absoluteFilePath(name));
    return createDirectory(directory.path())
        .and_then([&] { return writeFile(directory.filePath("start.lua"), starterCode); })
        .and_then([&] {
            return isSolutionWithheld ? Result<void>() : writeFile(directory.filePath("solution.lua"), solution.script);
        })
        .and_then([&] {
            return writeFile(directory.filePath(lessonFileName), QJsonDocument(exerciseToJson(*this)).toJson());
        })
        .transform([&] { return directory.path(); })
        .transform_error([&](const Error& error) {
            directory.removeRecursively(); // The directory is new, and the course would list it as a corrupt lesson.
            return error;
        });
}

} // namespace lockscope
