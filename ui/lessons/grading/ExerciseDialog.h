#pragma once

#include "core/lessons/grading/ExerciseDraft.h"

#include <functional>

class QWidget;

namespace lockscope {

/// Prompts for the remaining fields of `exercise`, whose solution is already set, and validates it. If the solution
/// passes and the starter code fails, writes the exercise to a directory that the user selects, and passes that
/// directory to `onCreated`.
void promptForExercise(const ExerciseDraft& exercise, QWidget* parent,
                       const std::function<void(const QString& courseDirectory)>& onCreated);

} // namespace lockscope
