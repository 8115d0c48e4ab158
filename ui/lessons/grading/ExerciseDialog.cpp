#include "ui/lessons/grading/ExerciseDialog.h"

#include "core/base/CancellableTask.h"
#include "core/base/Tr.h"
#include "core/lab/LabFormatting.h"
#include "core/lessons/grading/LessonGrader.h"
#include "ui/common/Banner.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"
#include "ui/lab/LockEditor.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>

namespace lockscope {
namespace {

class ExerciseDialog : public QDialog {
public:
    ExerciseDialog(ExerciseDraft exercise, QWidget* parent, std::function<void(const QString&)> onCreated)
        : QDialog(parent)
        , m_exercise(std::move(exercise))
        , m_onCreated(std::move(onCreated))
    {
        setObjectName("exerciseDialog");
        setWindowTitle(Tr::tr("Make an exercise"));
        setAttribute(Qt::WA_DeleteOnClose);
        m_titleEdit->setObjectName("exerciseTitle");
        m_taskEdit->setObjectName("exerciseTask");
        m_taskEdit->setTabChangesFocus(true);
        m_taskEdit->setFixedHeight(fontMetrics().lineSpacing() * 4);
        m_starterCodeEditor->setScript(m_exercise.getBlankStarterCode());
        m_starterCodeEditor->setFrameShape(QFrame::StyledPanel);
        m_withholdCheckBox->setObjectName("withholdSolution");
        m_statusBanner->setObjectName("exerciseProblem");
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        setRole(buttons->addButton(Tr::tr("Choose the course's directory…"), QDialogButtonBox::AcceptRole), "primary");
        connect(buttons, &QDialogButtonBox::accepted, this, &ExerciseDialog::validateExercise);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

        auto* form = new QFormLayout(this);
        form->addRow(Tr::tr("Title"), m_titleEdit);
        form->addRow(Tr::tr("Task"), m_taskEdit);
        form->addRow(Tr::tr("Starter code"), m_starterCodeEditor);
        form->addRow(QString(), m_withholdCheckBox);
        form->addRow(createParagraphLabel(describeGrading(), "muted"));
        form->addRow(m_statusBanner);
        form->addRow(buttons);
        if (!m_exercise.originServer.isEmpty())
            m_statusBanner->showMessage(Banner::Tone::Warning,
                                        Tr::tr("These values come from %1.").arg(m_exercise.originServer),
                                        Tr::tr("Every learner will be able to read them."));
        resize(QSize(fontInfo().pixelSize() * 56, fontInfo().pixelSize() * 40).boundedTo(parent->size()));
    }

private:
    QString describeGrading() const
    {
        if (m_exercise.scenario)
            return Tr::tr("Your lock is the solution. An answer passes where the lab finds no violation.") + u' '
                   + describeScenario(*m_exercise.scenario);
        QStringList caseSummaries;
        for (const ScriptTestCase& testCase : m_exercise.testCases.mid(0, 3)) {
            QStringList commands;
            std::ranges::transform(testCase.setupCommands + QList<Command>{Command{"EVAL", "…"} + testCase.arguments},
                                   std::back_inserter(commands), formatPromptCommand);
            caseSummaries.append(commands.join("; ").left(160));
        }
        return Tr::tr("Your script is the solution, and its saved tests, or else one dry run, are the cases: %1 in "
                      "total. With only one, a constant answer may pass.")
                   .arg(m_exercise.testCases.size())
               + u'\n' + caseSummaries.join(u'\n');
    }

    void validateExercise()
    {
        m_exercise.title = m_titleEdit->text().simplified();
        m_exercise.taskText = m_taskEdit->toPlainText().trimmed();
        m_exercise.starterCode = m_starterCodeEditor->getScript();
        m_exercise.isSolutionWithheld = m_withholdCheckBox->isChecked();
        if (m_exercise.title.isEmpty() || m_exercise.taskText.isEmpty() || m_exercise.starterCode.isEmpty())
            return m_statusBanner->showMessage(Banner::Tone::Warning,
                                               Tr::tr("An exercise needs a title, a task and starter code."));
        m_statusBanner->showMessage(Banner::Tone::Info, Tr::tr("Running on a private server…"));
        m_validationTask.start<ScriptTestResult>(
            [lesson = m_exercise.toLesson()](const std::stop_token& stopToken) {
                return LessonGrader(stopToken).validateLessons(lesson);
            },
            {this, &ExerciseDialog::onValidated});
    }

    void onValidated(const ScriptTestResult& testResult)
    {
        if (!testResult.hasPassed())
            return m_statusBanner->showMessage(Banner::Tone::Warning, Tr::tr("The exercise failed validation."),
                                               testResult.cases.first().mismatches.join(u'\n'));
        m_statusBanner->hide();
        promptForFile(this, {QFileDialog::Directory}, [this](const QString& courseDirectory) {
            if (const Result<QString> writeResult = m_exercise.writeToCourse(courseDirectory); !writeResult)
                return m_statusBanner->showMessage(Banner::Tone::Danger, Tr::tr("Not saved"),
                                                   writeResult.error().message);
            m_onCreated(courseDirectory);
            accept();
        });
    }

    ExerciseDraft m_exercise;
    std::function<void(const QString&)> m_onCreated;
    QLineEdit* m_titleEdit = new QLineEdit;
    QPlainTextEdit* m_taskEdit = new QPlainTextEdit;
    LockEditor* m_starterCodeEditor = new LockEditor;
    QCheckBox* m_withholdCheckBox = new QCheckBox(Tr::tr("Withhold the solution: it is not written into the lesson"));
    Banner* m_statusBanner = new Banner;
    CancellableTask m_validationTask;
};

} // namespace

void promptForExercise(const ExerciseDraft& exercise, QWidget* parent,
                       const std::function<void(const QString& courseDirectory)>& onCreated)
{
    (new ExerciseDialog(exercise, parent, onCreated))->open();
}

} // namespace lockscope
