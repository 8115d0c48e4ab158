#include "ui/record/RecordActions.h"

#include "core/base/ApplicationInfo.h"
#include "core/base/Tr.h"
#include "core/session/RecordingController.h"
#include "core/session/Session.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"

#include <QSpinBox>

namespace lockscope {
namespace {

QSpinBox* createCountSpinBox(const char* name, qint64 value, int maxValue, const QString& suffix)
{
    auto* spinBox = new QSpinBox;
    spinBox->setObjectName(name);
    spinBox->setRange(1, maxValue);
    spinBox->setValue(int(std::min<qint64>(value, maxValue)));
    spinBox->setSuffix(suffix);
    return spinBox;
}

} // namespace

RecordActions::RecordActions(Session& session, QWidget* screen)
    : QObject(screen)
    , recordAction(createAction("record", {}, this))
    , editLimitsAction(createAction("editLimits", Tr::tr("Limits of the recording…"), this))
    , openAction(createAction("openRecording", Tr::tr("Open a recording…"), this, QKeySequence::Open))
    , m_session(session)
    , m_screen(screen)
{
    connect(recordAction, &QAction::triggered, this,
            [this] { m_session.setRecording(!m_session.profile().isRecorded, m_session.profile().retention); });
    connect(editLimitsAction, &QAction::triggered, this, &RecordActions::promptForLimits);
    connect(openAction, &QAction::triggered, this, [this] {
        promptForFile(
            m_screen,
            {.filters = {getRecordingFileFilter(), Tr::tr("All files (*)")}, .initialPath = getDataPath("recordings/")},
            [this](const QString& path) { openRecording(m_session, path, m_screen); });
    });
    connect(&session.recordingController(), &RecordingController::sourceChanged, this, &RecordActions::updateActions);
    updateActions();
}

void RecordActions::updateActions()
{
    recordAction->setText(m_session.recordingController().recorder() ? Tr::tr("Stop recording") : Tr::tr("Record"));
    for (QAction* action : {recordAction, editLimitsAction})
        action->setEnabled(m_session.inspector() && !m_session.recordingController().isReplaying());
}

void RecordActions::promptForLimits()
{
    const Retention& retention = m_session.profile().retention;
    QSpinBox* sizeSpinBox = createCountSpinBox("size", retention.maxBytes / Retention::megabyte, 1'000'000, " MB");
    QSpinBox* ageSpinBox = createCountSpinBox("age", retention.maxAge / 24h, 3650, Tr::tr(" days"));
    const auto applyLimits = [this, sizeSpinBox, ageSpinBox] {
        m_session.setRecording(m_session.profile().isRecorded,
                               {sizeSpinBox->value() * Retention::megabyte, ageSpinBox->value() * 24h});
    };
    QDialog* dialog = showFormDialog(
        m_screen, Tr::tr("Limits of the recording"), {{Tr::tr("Size"), sizeSpinBox}, {Tr::tr("Age"), ageSpinBox}},
        Tr::tr("When either limit is exceeded, the oldest part is dropped. Only you can read the file, %1")
            .arg(RecordingController::getRecordingPath(m_session.profile())),
        Tr::tr("Apply"), applyLimits);
    connect(&m_session, &Session::deploymentChanged, dialog, &QDialog::reject);
}

QString getRecordingFileFilter()
{
    return Tr::tr("Recordings (*.lockscope)");
}

void openRecording(Session& session, const QString& path, QWidget* parent)
{
    if (const Result<void> openResult = session.recordingController().openRecording(path); !openResult)
        showErrorDialog(parent, Tr::tr("The recording was not opened"), openResult.error().message);
}

} // namespace lockscope
