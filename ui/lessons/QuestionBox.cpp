#include "ui/lessons/QuestionBox.h"

#include "ui/common/Widgets.h"
#include "ui/lessons/LayoutButton.h"
#include "ui/lessons/LessonText.h"

#include <QBoxLayout>
#include <QRadioButton>

namespace lockscope {
namespace {

/// A radio button whose text wraps.
class ChoiceButton : public LayoutButton<QRadioButton> {
public:
    explicit ChoiceButton(const LocalizedText& text)
        : m_label(new LessonLabel({}, text))
        , m_symbolLabel(createPlainLabel())
    {
        setAccessibleName(stripLessonMarkup(text));
        m_label->setAttribute(Qt::WA_TransparentForMouseEvents);
        auto* rowLayout = new QHBoxLayout(this);
        rowLayout->setContentsMargins(24, 2, 0, 2);
        rowLayout->addWidget(m_label, 1);
        rowLayout->addWidget(m_symbolLabel);
    }

    void setResultSymbol(const QString& symbol, const char* role)
    {
        m_symbolLabel->setText(symbol);
        setRole(m_symbolLabel, role);
        setRole(m_label, role);
    }

private:
    LessonLabel* m_label;
    QLabel* m_symbolLabel;
};

} // namespace

QuestionBox::QuestionBox(const QString& name)
    : m_questionLabel(new LessonLabel(name + "Text"))
{
    setObjectName(name);
    setRole(this, "card");
    setRole(m_questionLabel, "strong");
    auto* columnLayout = new QVBoxLayout(this);
    columnLayout->setSpacing(3);
    columnLayout->addWidget(m_questionLabel);
}

void QuestionBox::setQuestion(const std::optional<Question>& question)
{
    qDeleteAll(m_choiceGroup.buttons());
    m_isRevealed = false;
    setVisible(question.has_value());
    if (!question)
        return;

    m_questionLabel->showText(question->text);
    m_answerIndex = question->answerIndex;
    QWidget* previous = m_questionLabel;
    for (const LocalizedText& choice : question->choices) {
        auto* button = new ChoiceButton(choice);
        m_choiceGroup.addButton(button, int(m_choiceGroup.buttons().size()));
        layout()->addWidget(button);
        setTabOrder(std::exchange(previous, button), button);
    }
}

std::optional<bool> QuestionBox::isCorrect() const
{
    return m_choiceGroup.checkedButton() ? std::optional(m_choiceGroup.checkedId() == m_answerIndex) : std::nullopt;
}

void QuestionBox::revealAnswer()
{
    if (std::exchange(m_isRevealed, true))
        return;
    for (QAbstractButton* button : m_choiceGroup.buttons()) {
        if (m_choiceGroup.id(button) == m_answerIndex)
            static_cast<ChoiceButton*>(button)->setResultSymbol("✓", "good");
        else if (button->isChecked())
            static_cast<ChoiceButton*>(button)->setResultSymbol("✗", "danger");
        button->setEnabled(false);
    }
}

} // namespace lockscope
