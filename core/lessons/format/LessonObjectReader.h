#pragma once

#include "core/base/Result.h"
#include "core/lessons/Lesson.h"
#include "core/script/testcase/TestCaseReader.h"

#include <QDir>

namespace lockscope {

/// The state that all objects of one lesson.json share during parsing.
struct LessonParseContext : JsonParseContext {
    QDir directory;
    QHash<QByteArray, QString> scriptNames;
};

/// Reads one JSON object of a lesson. In its text fields, `backticks` mark code and **asterisks** mark emphasis.
class LessonObjectReader : public TestCaseReader {
public:
    LessonObjectReader(LessonParseContext& context, const QJsonValue& json, QString path);

    std::optional<Question> readQuestion(const QString& name);
    /// The field is either Lua source or a file reference `@name.lua`.
    QByteArray readScript(const QString& name, Requirement presence = Requirement::Required);
    QByteArrayList readScripts(const QString& name);
    /// Reads the fields `lock`, `clients`, `faults`, `twice` and `tolerate`.
    lab::Experiment readExperiment();

    template <class ReadFunction>
    auto readObject(const QString& name, ReadFunction readFunction)
    {
        return readObjectAs<LessonObjectReader>(m_context, name, readFunction);
    }

    template <class ReadFunction>
    auto readObjects(const QString& name, ReadFunction readFunction, Requirement presence = Requirement::Required)
    {
        return readObjectsAs<LessonObjectReader>(m_context, name, readFunction, presence);
    }

private:
    /// Replaces an argument `@name.lua` with the source of that script.
    QByteArray expandArgument(const QString& name, const QByteArray& argument) override;

    LessonParseContext& m_context;
};

} // namespace lockscope
