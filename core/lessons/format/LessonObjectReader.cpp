#include "core/lessons/format/LessonObjectReader.h"

#include "core/base/Files.h"

namespace lockscope {

LessonObjectReader::LessonObjectReader(LessonParseContext& context, const QJsonValue& json, QString path)
    : TestCaseReader(context, json, std::move(path))
    , m_context(context)
{
}

std::optional<Question> LessonObjectReader::readQuestion(const QString& name)
{
    if (!hasField(name))
        return {};
    return readObject(name, [](LessonObjectReader& reader) {
        Question question{.text = reader.readText("text")};
        for (const QJsonValue& choice : reader.readArray("choices", Requirement::Required))
            question.choices.append(reader.parseText("choices", choice));
        question.answerIndex = reader.readInteger("answer", 1, int(question.choices.size())) - 1;
        return question;
    });
}

QByteArray LessonObjectReader::readScript(const QString& name, Requirement presence)
{
    return expandArgument(name, readString(name, presence).toUtf8());
}

QByteArrayList LessonObjectReader::readScripts(const QString& name)
{
    QByteArrayList scriptSources;
    for (const QString& entry : readStringList(name))
        scriptSources.append(expandArgument(name, entry.toUtf8()));
    return scriptSources;
}

lab::Experiment LessonObjectReader::readExperiment()
{
    const auto unwrapOrReport = [this](const QString& name, const auto& result) {
        if (!result)
            reportError(name, result.error().message);
        return result.value_or(typename std::decay_t<decltype(result)>::value_type());
    };
    return {readScript("lock"),
            {hasField("clients") ? readInteger("clients", 2, lab::maxClients) : 2,
             unwrapOrReport("faults", lab::parseFaults(readStringList("faults"))), readBool("twice"),
             unwrapOrReport("tolerate", lab::parseViolationKinds(readStringList("tolerate")))}};
}

QByteArray LessonObjectReader::expandArgument(const QString& name, const QByteArray& argument)
{
    if (!argument.startsWith('@') || !argument.endsWith(".lua"))
        return argument;
    const QString fileName = QString::fromUtf8(argument.mid(1));
    // A name with a directory refers to a bundled script. A lesson cannot read other files outside its own directory.
    const Result<QByteArray> readResult =
        readTextFile(fileName.contains(u'/') ? (fileName.startsWith(u"locks/") ? ":/" : ":/lua/") + fileName
                                             : m_context.directory.filePath(fileName));
    if (!readResult) {
        reportError(name, readResult.error().message);
        return {};
    }
    m_context.scriptNames.insert(*readResult, fileName.section(u'/', -1));
    return *readResult;
}

} // namespace lockscope
