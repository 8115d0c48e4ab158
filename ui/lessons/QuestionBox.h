#pragma once

#include "core/lessons/Lesson.h"

#include <QButtonGroup>
#include <QFrame>

namespace lockscope {

class LessonLabel;

/// A multiple-choice question with one correct answer.
class QuestionBox : public QFrame {
    Q_OBJECT

public:
    explicit QuestionBox(const QString& name);

    /// Hides the box if `question` is nullopt.
    void setQuestion(const std::optional<Question>& question);
    /// Returns nullopt until a choice is selected.
    std::optional<bool> isCorrect() const;
    /// Marks the correct choice and any incorrect selection, and disables all choices.
    void revealAnswer();

private:
    LessonLabel* m_questionLabel;
    QButtonGroup m_choiceGroup;
    int m_answerIndex = 0;
    bool m_isRevealed = false;
};

} // namespace lockscope
