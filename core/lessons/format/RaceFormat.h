#pragma once

#include "core/lessons/format/LessonObjectReader.h"

namespace lockscope {

/// Reads one `version` of a race lesson, "broken" or "fixed".
Race readRace(LessonObjectReader& reader, const QString& version);

} // namespace lockscope
