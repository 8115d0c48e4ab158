#pragma once

#include "core/locks/record/read/RecordingHistogram.h"

#include <QFrame>

class QComboBox;
class QDateTimeEdit;
class QLabel;
class QPushButton;

namespace lockscope {

class RecordingController;
class RecordingTimeline;

/// The timeline and playback controls at the top of the Locks screen. Visible while there is a recording.
class ReplayBar : public QFrame {
    Q_OBJECT

public:
    explicit ReplayBar(RecordingController& controller, QWidget* parent = nullptr);

signals:
    /// `filter` is the filter text for the lock table.
    void lockRequested(const QString& filter);

private:
    QPushButton* createButton(const char* fileName, const QString& text, const std::function<void()>& onClicked);
    qint64 getPositionMs() const;
    void refresh();
    void togglePlayback();
    void seekToBookmark(const std::optional<Bookmark>& bookmark);
    void openKeyHistory();
    void promptToSaveRange();

    RecordingController& m_controller;
    QLabel* m_badgeLabel;
    QLabel* m_recordingLabel;
    QLabel* m_titleLabel;
    QDateTimeEdit* m_timeEdit;
    QComboBox* m_speedComboBox;
    RecordingTimeline* m_timeline;
    QPushButton* m_previousButton = nullptr;
    QPushButton* m_playButton = nullptr;
    QPushButton* m_nextButton = nullptr;
    QPushButton* m_backButton = nullptr;
};

} // namespace lockscope
