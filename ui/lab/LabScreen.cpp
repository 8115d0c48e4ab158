#include "ui/lab/LabScreen.h"

#include "core/base/Tr.h"
#include "core/lab/Examples.h"
#include "core/lab/LabFile.h"
#include "core/lab/LabFormatting.h"
#include "core/script/store/ScriptFile.h"
#include "ui/common/Dialogs.h"
#include "ui/common/LayoutPersistence.h"
#include "ui/common/Widgets.h"
#include "ui/lab/LabPane.h"
#include "ui/lab/LockEditor.h"
#include "ui/lab/ScenarioBar.h"

#include <QBoxLayout>

namespace lockscope {

LabScreen::LabScreen(QWidget* parent)
    : Screen(Tr::tr("La&b"), parent)
    , m_pane(new LabPane)
{
    const QStringList filters{Tr::tr("Lua scripts (*.lua *.LUA)"), Tr::tr("All files (*)")};
    menu()->addActions(m_pane->getMenuActions());
    menu()->addSeparator();
    QMenu* examplesMenu = createExamplesMenu();
    menu()->addAction(Tr::tr("&Open…"), QKeySequence::Open, this, [this, filters] {
        promptForFile(this, {QFileDialog::ExistingFile, filters, m_path}, std::bind_front(&LabScreen::openFile, this));
    });
    menu()->addAction(Tr::tr("Save &as…"), QKeySequence::Save, this, [this, filters] {
        promptToSaveFile(this, m_path.isEmpty() ? "lock.lua" : m_path, filters, [this](const QString& path) {
            m_path = path;
            return m_pane->editor().getScript();
        });
    });
    menu()
        ->addAction(Tr::tr("Make an e&xercise of it…"), this,
                    [this] {
                        const lab::Experiment& experiment = m_pane->lab().experiment();
                        emit exerciseRequested(
                            {.solution = {experiment.code}, .scenario = getRequiredScenario(experiment.scenario)});
                    })
        ->setObjectName("makeLockExercise");

    auto* buttonLayout = new QHBoxLayout;
    buttonLayout->addWidget(createActionButton(m_pane->searchAction(), "primary"));
    buttonLayout->addWidget(createActionButton(m_pane->puzzleAction()));
    buttonLayout->addWidget(createMenuButton(examplesMenu));
    buttonLayout->addStretch();
    auto* bar = new QFrame;
    setRole(bar, "toolbar");
    auto* toolbarLayout = new QVBoxLayout(bar);
    toolbarLayout->setContentsMargins(12, 6, 12, 6);
    toolbarLayout->addLayout(buttonLayout);
    toolbarLayout->addWidget(new ScenarioBar(m_pane->lab()));
    auto* columnLayout = new QVBoxLayout(this);
    columnLayout->setContentsMargins({});
    columnLayout->setSpacing(0);
    columnLayout->addWidget(bar);
    columnLayout->addWidget(m_pane, 1);
    persistLayout(m_pane, "lab");
    setFocusProxy(m_pane);

    m_saveTimer.setSingleShot(true);
    m_saveTimer.callOnTimeout(this, &LabScreen::saveExperiment);
    connect(&m_pane->lab(), &lab::Lab::edited, this, [this] { m_saveTimer.start(1s); });
    connect(&m_pane->lab(), &lab::Lab::changed, this, [this] {
        const std::optional<lab::ModelCheckResult>& checkResult = m_pane->lab().result();
        setStatus(checkResult && checkResult->scheduleCount > 0
                      ? Tr::tr("%1 schedules were run, on a private server")
                            .arg(QLocale(QLocale::English).toString(checkResult->scheduleCount))
                      : Tr::tr("The lab runs on a private server, and never on your own"));
    });
}

LabScreen::~LabScreen()
{
    if (m_saveTimer.isActive())
        saveExperiment();
}

QMenu* LabScreen::createExamplesMenu()
{
    QMenu* examplesMenu = menu()->addMenu(Tr::tr("Start &from"));
    examplesMenu->setObjectName("examples");
    for (const lab::LockExample& example : lab::getLockExamples())
        examplesMenu->addAction(example.title, this, [this, example] { open({example.loadCode(), example.scenario}); })
            ->setObjectName(example.name);
    return examplesMenu;
}

void LabScreen::open(const lab::Experiment& experiment)
{
    restoreExperiment();
    if (experiment.code != m_pane->lab().experiment().code)
        showStatusInfo(this, Tr::tr("Ctrl+Z in the editor restores the previous code."));
    m_path.clear();
    m_pane->lab().openExperiment(experiment);
}

void LabScreen::openFile(const QString& path)
{
    const Result<QByteArray> code = readScriptFile(path);
    if (!code)
        return showErrorDialog(this, Tr::tr("Not opened"), code.error().message);
    open({*code, m_pane->lab().experiment().scenario});
    m_path = path;
}

void LabScreen::showEvent(QShowEvent* event)
{
    restoreExperiment();
    Screen::showEvent(event);
}

void LabScreen::restoreExperiment()
{
    if (m_windowFile)
        return;
    m_windowFile.emplace(lab::getLabFilePath);
    const Result<lab::Experiment> savedExperiment = lab::readLabFile(m_windowFile->file().path);
    const lab::LockExample defaultExample = lab::getLockExamples().at(2);
    m_pane->lab().openExperiment(savedExperiment && !savedExperiment->code.isEmpty()
                                     ? *savedExperiment
                                     : lab::Experiment{defaultExample.loadCode(), defaultExample.scenario});
    m_pane->editor().SendScintilla(QsciScintillaBase::SCI_EMPTYUNDOBUFFER);
    m_saveTimer.stop();
    m_canSave = savedExperiment.has_value();
    if (!savedExperiment)
        showErrorDialog(this, Tr::tr("Unsaved scripts will not be saved when Lockscope exits."),
                        savedExperiment.error().message);
}

void LabScreen::saveExperiment()
{
    if (const Result<void> writeResult = m_canSave && m_windowFile
                                             ? lab::writeLabFile(m_windowFile->file().path, m_pane->lab().experiment())
                                             : Result<void>();
        !writeResult)
        showStatusError(this, writeResult.error().message);
}

} // namespace lockscope
