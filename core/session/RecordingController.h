#pragma once

#include "core/base/Result.h"

#include <QObject>

#include <memory>

namespace lockscope {

class LockSource;
class Recorder;
class AsyncRecordingPlayer;
struct Profile;

/// Manages the window's recordings: that of the connection, and a file that the user has opened. It selects the
/// LockSource that is displayed.
class RecordingController : public QObject {
    Q_OBJECT

public:
    RecordingController();
    ~RecordingController() override;

    /// Returns the path of the recording for `profile`, which is never a recording of other servers.
    static QString getRecordingPath(const Profile& profile);

    /// Records `liveSource`, which may be null, if `profile.isRecorded`. Call it again before `liveSource` is
    /// destroyed.
    void setLiveSource(LockSource* liveSource, const Profile& profile);

    /// These return null unless the connection is recorded.
    const Recorder* recorder() const { return m_recorder.get(); }
    AsyncRecordingPlayer* connectionPlayer() const { return m_connectionPlayer.get(); }
    /// Returns the player of the opened file, or else that of the connection. May be null.
    AsyncRecordingPlayer* getActivePlayer() const
    {
        return m_filePlayer ? m_filePlayer.get() : m_connectionPlayer.get();
    }
    /// Returns the source of the displayed locks. May be null.
    LockSource* getActiveSource() const;
    bool hasLiveSource() const { return m_liveSource != nullptr; }
    bool isReplaying() const { return m_filePlayer || m_isRewound; }

    /// Opens the recording at `path`, and seeks to its end.
    Result<void> openRecording(const QString& path);
    /// Displays getActivePlayer() at `epochMs`.
    void seekTo(qint64 epochMs);
    void returnToLive();

signals:
    /// getActivePlayer() and recorder() may also have changed. The previous objects are destroyed after this signal is
    /// delivered.
    void sourceChanged();
    /// Emitted when the state of the player or the recorder has changed.
    void changed();
    /// Emitted when the recorder has stopped, or will retain less than the user may expect.
    void errorOccurred(const QString& errorMessage);

private:
    std::unique_ptr<AsyncRecordingPlayer> createPlayer(const QString& path);

    LockSource* m_liveSource = nullptr;
    std::unique_ptr<Recorder> m_recorder;
    std::unique_ptr<AsyncRecordingPlayer> m_connectionPlayer;
    std::unique_ptr<AsyncRecordingPlayer> m_filePlayer;
    bool m_isRewinding = false;
    bool m_isRewound = false;
};

} // namespace lockscope
