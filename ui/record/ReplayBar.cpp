#include "ui/record/ReplayBar.h"

#include "core/base/Tr.h"
#include "core/locks/record/AsyncRecordingPlayer.h"
#include "core/locks/record/Recorder.h"
#include "core/session/RecordingController.h"
#include "ui/common/Dialogs.h"
#include "ui/common/ElidedLabel.h"
#include "ui/common/Widgets.h"
#include "ui/record/KeyHistoryDialog.h"
#include "ui/record/RecordActions.h"
#include "ui/record/RecordingTimeline.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDateTimeEdit>
#include <QHBoxLayout>
#include <QPushButton>

namespace lockscope {
namespace {

QDateTimeEdit* createTimeEdit(const char* fileName, qint64 epochMs)
{
    auto* edit = new QDateTimeEdit(QDateTime::fromMSecsSinceEpoch(epochMs));
    edit->setObjectName(fileName);
    edit->setDisplayFormat("yyyy-MM-dd HH:mm:ss");
    edit->setButtonSymbols(QAbstractSpinBox::NoButtons);
    edit->setKeyboardTracking(false);
    return edit;
}

/// Truncates to whole seconds, because `edit` stores milliseconds but does not show them.
qint64 getEditedEpochMs(const QDateTimeEdit* edit)
{
    return edit->dateTime().toSecsSinceEpoch() * 1000;
}

} // namespace

ReplayBar::ReplayBar(RecordingController& controller, QWidget* parent)
    : QFrame(parent)
    , m_controller(controller)
    , m_badgeLabel(createPlainLabel(Tr::tr("REPLAY"), "replay"))
    , m_recordingLabel(createPlainLabel())
    , m_titleLabel(new ElidedLabel("muted"))
    , m_timeEdit(createTimeEdit("replayTime", 0))
    , m_speedComboBox(new QComboBox)
    , m_timeline(new RecordingTimeline)
{
    setObjectName("replayBar");
    m_badgeLabel->setObjectName("replayBadge");
    m_timeEdit->setAccessibleName(Tr::tr("The time that is shown"));
    m_speedComboBox->setAccessibleName(Tr::tr("Speed"));
    for (const int speed : {1, 10, 60, 600})
        m_speedComboBox->addItem(QStringLiteral("%1×").arg(speed), speed);

    m_previousButton = createButton("previousFinding", "◀ " + Tr::tr("Finding"), [this] {
        seekToBookmark(m_controller.getActivePlayer()->histogram().findPreviousBookmark(getPositionMs()));
    });
    m_nextButton = createButton("nextFinding", Tr::tr("Finding") + " ▶", [this] {
        seekToBookmark(m_controller.getActivePlayer()->histogram().findNextBookmark(getPositionMs()));
    });
    m_previousButton->setToolTip(Tr::tr("Go to the previous finding, failover or lost server"));
    m_nextButton->setToolTip(Tr::tr("Go to the next finding, failover or lost server"));
    m_playButton = createButton("play", {}, [this] { togglePlayback(); });
    QPushButton* findButton = createButton("findKey", Tr::tr("Find a key…"), [this] { openKeyHistory(); });
    QPushButton* saveButton = createButton("saveRange", Tr::tr("Save a range…"), [this] { promptToSaveRange(); });
    m_backButton = createButton("backToNow", {}, [this] { m_controller.returnToLive(); });
    setRole(m_backButton, "primary");

    auto* rowLayout = new QHBoxLayout;
    rowLayout->setSpacing(6);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_badgeLabel, m_recordingLabel, m_titleLabel, m_timeEdit,
                                                           m_playButton, m_speedComboBox, m_previousButton,
                                                           m_nextButton, findButton, saveButton, m_backButton})
        rowLayout->addWidget(widget, widget == m_titleLabel ? 1 : 0);
    // In a narrow window, these widgets shrink and their text is clipped.
    for (QWidget* widget : QWidgetList{m_recordingLabel, findButton, saveButton})
        widget->setMinimumWidth(widget->fontInfo().pixelSize() * 3);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 6, 12, 2);
    layout->setSpacing(4);
    layout->addLayout(rowLayout);
    layout->addWidget(m_timeline);

    connect(m_timeline, &RecordingTimeline::timeSelected, &controller, &RecordingController::seekTo);
    connect(m_timeEdit, &QDateTimeEdit::dateTimeChanged, this,
            [this] { m_controller.seekTo(getEditedEpochMs(m_timeEdit)); });
    connect(m_speedComboBox, &QComboBox::activated, this, [this] {
        if (m_controller.getActivePlayer()->speed() > 0)
            m_controller.getActivePlayer()->setSpeed(m_speedComboBox->currentData().toInt());
    });
    connect(&controller, &RecordingController::changed, this, &ReplayBar::refresh);
    connect(&controller, &RecordingController::sourceChanged, this, &ReplayBar::refresh);
    setHidden(true);
    QMetaObject::invokeMethod(this, &ReplayBar::refresh,
                              Qt::QueuedConnection); // Deferred until the widget has a parent.
}

QPushButton* ReplayBar::createButton(const char* fileName, const QString& text, const std::function<void()>& onClicked)
{
    auto* button = new QPushButton(text);
    button->setObjectName(fileName);
    connect(button, &QPushButton::clicked, this, onClicked);
    return button;
}

qint64 ReplayBar::getPositionMs() const
{
    return m_controller.isReplaying() ? m_controller.getActivePlayer()->getPosition() : Timestamp::now().epochMs;
}

void ReplayBar::refresh()
{
    const AsyncRecordingPlayer* player = m_controller.getActivePlayer();
    setVisible(player != nullptr);
    if (!player)
        return;
    const bool isReplaying = m_controller.isReplaying();
    const bool isOwnRecording = player == m_controller.connectionPlayer();
    setRole(this, isReplaying ? "replay" : "toolbar");
    if (isReplaying) {
        const DeploymentSummary deploymentSummary = player->getSummary();
        m_titleLabel->setText(isOwnRecording
                                  ? Tr::tr("Not live.")
                                  : Tr::tr("Not live: %1")
                                        .arg(deploymentSummary.isMasked ? Tr::tr("keys and owners are masked")
                                                                        : deploymentSummary.title));
    } else {
        m_titleLabel->setText(Tr::tr("Live. Click the timeline to go back."));
    }
    const bool isWriting = isOwnRecording && m_controller.recorder()->isWriting();
    setRole(m_recordingLabel, isWriting ? "good" : "danger");
    m_recordingLabel->setText(isWriting ? "● " + Tr::tr("Recording") : "■ " + Tr::tr("Not recording"));
    m_recordingLabel->setVisible(isOwnRecording);
    m_titleLabel->setToolTip(formatPlainToolTip(player->path()));

    for (QWidget* widget : std::initializer_list<QWidget*>{m_badgeLabel, m_timeEdit, m_playButton, m_speedComboBox,
                                                           m_nextButton, m_backButton})
        widget->setVisible(isReplaying);
    m_playButton->setText(player->speed() > 0 ? Tr::tr("Pause") : Tr::tr("Play"));
    m_backButton->setText(m_controller.hasLiveSource() ? Tr::tr("Back to now") : Tr::tr("Close"));
    m_previousButton->setEnabled(player->histogram().findPreviousBookmark(getPositionMs()).has_value());
    m_nextButton->setEnabled(player->histogram().findNextBookmark(getPositionMs()).has_value());
    m_timeline->setHistogram(player->histogram(), isReplaying ? std::optional(getPositionMs()) : std::nullopt);
    // Set the time only when it differs, so that typed input is not overwritten.
    if (const QDateTime time = QDateTime::fromMSecsSinceEpoch(getPositionMs()); time != m_timeEdit->dateTime()) {
        const QSignalBlocker signalBlocker(m_timeEdit);
        m_timeEdit->setDateTime(time);
    }
}

void ReplayBar::togglePlayback()
{
    m_controller.getActivePlayer()->setSpeed(
        m_controller.getActivePlayer()->speed() > 0 ? 0 : m_speedComboBox->currentData().toInt());
}

void ReplayBar::seekToBookmark(const std::optional<Bookmark>& bookmark)
{
    if (!bookmark)
        return;
    m_controller.getActivePlayer()->setSpeed(0);
    m_controller.seekTo(bookmark->epochMs);
    showStatusInfo(this, formatTimeOfDay(bookmark->epochMs) + u' ' + formatBookmark(*bookmark));
}

void ReplayBar::openKeyHistory()
{
    auto* dialog = new KeyHistoryDialog(m_controller, this);
    connect(dialog, &KeyHistoryDialog::lockRequested, this, &ReplayBar::lockRequested);
    dialog->open();
}

void ReplayBar::promptToSaveRange()
{
    constexpr qint64 marginMs = Millis(5min).count();
    const QPointer<AsyncRecordingPlayer> player = m_controller.getActivePlayer();
    const TimeRange& fullRange = player->histogram().timeRange;
    QDateTimeEdit* fromEdit = createTimeEdit("from", std::max(getPositionMs() - marginMs, fullRange.fromEpochMs));
    QDateTimeEdit* toEdit = createTimeEdit("to", std::min(getPositionMs() + marginMs, fullRange.toEpochMs));
    auto* maskCheckBox = new QCheckBox(Tr::tr("Mask keys, owners and addresses"));

    const auto onSaved = [this](const QString& path, const Result<void>& saveResult) {
        saveResult ? showStatusInfo(this, Tr::tr("Saved as %1").arg(path))
                   : showErrorDialog(this, Tr::tr("Not saved"), saveResult.error().message);
    };
    const auto promptForPath = [=, this] {
        const Clip clip{{getEditedEpochMs(fromEdit), getEditedEpochMs(toEdit) + 999}, maskCheckBox->isChecked()};
        const QString fileName = "locks-" + fromEdit->dateTime().toString("yyyyMMdd-HHmm");
        promptForFile(this, {QFileDialog::AnyFile, {getRecordingFileFilter()}, fileName},
                      [=, this](const QString& path) {
                          if (player)
                              player->saveClip(clip, path, {this, std::bind_front(onSaved, path)});
                      });
    };
    showFormDialog(
        this, Tr::tr("Save a range"), {{Tr::tr("From"), fromEdit}, {Tr::tr("To"), toEdit}, {"", maskCheckBox}},
        Tr::tr("Masking replaces each word with a pseudonym of the same length. Times, counts, punctuation and "
               "words like “lock” stay."),
        Tr::tr("Save…"), promptForPath);
}

} // namespace lockscope
