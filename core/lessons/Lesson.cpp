#include "core/lessons/Lesson.h"

namespace lockscope {

int Lesson::getPartCount() const
{
    if (const auto* scriptLesson = std::get_if<ScriptLesson>(&content))
        return int(scriptLesson->steps.size());
    if (const auto* drillLesson = std::get_if<DrillLesson>(&content))
        return int(drillLesson->cases.size());
    return std::holds_alternative<RaceLesson>(content) ? 2 : 1;
}

QList<int> Lesson::listExerciseParts() const
{
    const auto* scriptLesson = std::get_if<ScriptLesson>(&content);
    QList<int> partIndices;
    for (int partIndex = 0; partIndex < getPartCount(); ++partIndex) {
        if (scriptLesson ? scriptLesson->steps[partIndex].isExercise : std::holds_alternative<LockLesson>(content))
            partIndices.append(partIndex);
    }
    return partIndices;
}

} // namespace lockscope
