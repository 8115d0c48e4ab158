#pragma once

#include "core/base/Result.h"
#include "core/lessons/Lesson.h"

namespace lockscope {

constexpr QLatin1String lessonFileName("lesson.json");

/// Reads `directory`/lesson.json and the scripts that it references. An error message names the file, the field and the
/// cause.
Result<Lesson> readLesson(const QString& directory);

} // namespace lockscope
