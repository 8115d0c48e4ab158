#include "core/lessons/format/LessonFormat.h"

#include "core/base/Files.h"
#include "core/base/Tr.h"
#include "core/lessons/format/RaceFormat.h"

#include <QJsonDocument>

namespace lockscope {
namespace {

constexpr int lessonFormatVersion = 1;

ScriptStep readScriptStep(LessonObjectReader& reader)
{
    ScriptStep step{.text = reader.readText("text"),
                    .command = reader.readCommand("command"),
                    .isOnCluster = reader.readBool("cluster"),
                    .explanation = reader.readText("why")};
    if (reader.hasField("solution") || reader.hasField("cases")) {
        step.isExercise = true;
        step.solution = reader.readCommand("solution", LessonObjectReader::Requirement::Optional);
        step.wrongAnswers = reader.readCommands("wrong");
        step.hint = reader.readText("hint", LessonObjectReader::Requirement::Optional);
        step.testCases =
            reader.readObjects("cases", [](LessonObjectReader& caseReader) { return caseReader.readTestCase(); });
    } else {
        step.question = reader.readQuestion("question");
        step.testCases = {reader.readTestCase()};
    }
    if (step.command.size() < 2 || step.command.first().toUpper() != "EVAL")
        reader.reportError("command", Tr::tr("The value must be an EVAL command."));
    return step;
}

LockLesson readLockLesson(LessonObjectReader& reader)
{
    constexpr auto optional = LessonObjectReader::Requirement::Optional;
    return {reader.readExperiment(), reader.readScript("solution", optional), reader.readScripts("wrong"),
            reader.readText("hint", optional), reader.readText("why", optional)};
}

DrillCase readDrillCase(LessonObjectReader& reader)
{
    static const QMap<QString, SandboxFault> faultsByName{
        {"no-expiry", SandboxFault::NoExpiry},       {"long-held", SandboxFault::LongHeld},
        {"count-rising", SandboxFault::CountRising}, {"split-owners", SandboxFault::SplitOwners},
        {"no-majority", SandboxFault::NoMajority},   {"deadlock", SandboxFault::Deadlock},
    };
    const QString name = reader.readString("fault").toLower();
    if (!faultsByName.contains(name))
        reader.reportError("fault", Tr::tr("\"%1\" is none of: %2.").arg(name, faultsByName.keys().join(", ")));
    return {faultsByName.value(name), reader.readText("cause"), reader.readText("why")};
}

DrillLesson readDrillLesson(LessonObjectReader& reader)
{
    DrillLesson drill{.cases = reader.readObjects("cases", readDrillCase)};
    for (const QString& service : reader.readStringList("services"))
        drill.services.append(service.toUtf8());
    if (drill.services.isEmpty())
        reader.reportError("services", Tr::tr("The value must be an array, and not empty if the field is required."));
    return drill;
}

/// A race is read once per version. `version` is "broken" or "fixed".
Lesson readLessonVersion(LessonParseContext& context, const QJsonObject& root, const QString& version)
{
    LessonObjectReader reader(context, root, {});
    if (reader.readInteger("format", 1, std::numeric_limits<int>::max()) > lessonFormatVersion)
        reader.reportError("format", Tr::tr("This lesson needs a newer Lockscope."));
    Lesson lesson{.id = context.directory.path(), .title = reader.readText("title"), .intro = reader.readText("intro")};

    const QString kind = reader.readString("kind").toLower();
    if (kind == "script")
        lesson.content = ScriptLesson{reader.readObjects("steps", readScriptStep)};
    else if (kind == "race")
        lesson.content = RaceLesson{.fix = reader.readText("fix"), .brokenRace = readRace(reader, version)};
    else if (kind == "lock")
        lesson.content = readLockLesson(reader);
    else if (kind == "drill")
        lesson.content = readDrillLesson(reader);
    else
        reader.reportError("kind", Tr::tr("\"%1\" is none of: %2.").arg(kind, "script, race, lock, drill"));
    return lesson;
}

Result<Lesson> parseLesson(const QDir& directory, const QByteArray& json)
{
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(json, &error);
    if (document.isNull())
        return fail(Tr::tr("Line %1: %2").arg(json.left(error.offset).count('\n') + 1).arg(error.errorString()));

    LessonParseContext context{{}, directory};
    Lesson lesson = readLessonVersion(context, document.object(), "broken");
    if (auto* race = std::get_if<RaceLesson>(&lesson.content)) {
        race->fixedRace =
            std::get<RaceLesson>(readLessonVersion(context, document.object(), "fixed").content).brokenRace;
        race->brokenRace.scriptNames = race->fixedRace.scriptNames = context.scriptNames;
    }
    if (!context.errorMessage.isEmpty())
        return fail(context.errorMessage);
    lesson.allTexts = context.texts;
    return lesson;
}

} // namespace

Result<Lesson> readLesson(const QString& directory)
{
    const QString path = QDir(directory).filePath(lessonFileName);
    return readTextFile(path)
        .and_then(std::bind_front(parseLesson, QDir(directory)))
        .transform_error([&](const Error& error) { return Error{error.kind, path + ": " + error.message}; });
}

} // namespace lockscope
