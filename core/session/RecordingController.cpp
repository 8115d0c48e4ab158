#include "core/session/RecordingController.h"

#include "core/base/ApplicationInfo.h"
#include "core/locks/record/AsyncRecordingPlayer.h"
#include "core/locks/record/Recorder.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

namespace lockscope {
namespace {

/// The file name contains a hash of the profile's name and, if `includesEndpoints`, of its endpoints.
QString makeRecordingPath(const Profile& profile, bool includesEndpoints)
{
    QStringList identity{profile.name};
    for (const Endpoint& endpoint : includesEndpoints ? profile.endpoints : QList<Endpoint>())
        identity += endpoint.toUrl() + endpoint.sshHost;
    const QByteArray hash = QCryptographicHash::hash(identity.join(u'\n').toUtf8(), QCryptographicHash::Sha1);
    static const QRegularExpression unsafeCharacters("[^A-Za-z0-9]+");
    const QString name = profile.name.isEmpty() ? profile.endpoints.value(0).formatAddress() : profile.name;
    return getDataPath("recordings/"
                       + QString(name.left(40) + u'-').replace(unsafeCharacters, "-").remove(QRegularExpression("^-"))
                       + hash.toHex().left(8) + ".lockscope");
}

} // namespace

RecordingController::RecordingController() = default;

RecordingController::~RecordingController() = default;

LockSource* RecordingController::getActiveSource() const
{
    return isReplaying() ? getActivePlayer() : m_liveSource;
}

QString RecordingController::getRecordingPath(const Profile& profile)
{
    // A saved connection keeps its file across edits, unless an edit changes its servers.
    const QString pathByName = makeRecordingPath(profile, false);
    return !profile.name.isEmpty() && RecordedServers(profile).matchesFile(pathByName)
               ? pathByName
               : makeRecordingPath(profile, true);
}

void RecordingController::setLiveSource(LockSource* liveSource, const Profile& profile)
{
    if (liveSource == m_liveSource
        && (m_recorder ? profile.isRecorded && m_connectionPlayer->path() == getRecordingPath(profile)
                       : !profile.isRecorded))
        return m_recorder ? m_recorder->setRetention(profile.retention) : void();

    m_recorder.reset(); // Reset it first, so that the next recorder can lock the file.
    const auto previousConnectionPlayer = std::move(m_connectionPlayer);
    const auto previousFilePlayer =
        std::exchange(m_liveSource, liveSource) != liveSource && liveSource ? std::move(m_filePlayer) : nullptr;
    m_isRewinding = m_isRewound = false;
    if (liveSource && profile.isRecorded) {
        const QString path = getRecordingPath(profile);
        QDir().mkpath(QFileInfo(path).path());
        m_recorder = std::make_unique<Recorder>(
            *liveSource, std::make_shared<RecordingWriter>(path, RecordedServers(profile)), profile.retention);
        connect(m_recorder.get(), &Recorder::errorMessageChanged, this, [this] {
            if (!m_recorder->errorMessage().isEmpty())
                emit errorOccurred(m_recorder->errorMessage());
            emit changed();
        });
        m_connectionPlayer = createPlayer(path);
        // The player has no locks until its first seek completes, so display the live locks until then.
        connect(m_connectionPlayer.get(), &AsyncRecordingPlayer::seekFinished, this, [this] {
            if (std::exchange(m_isRewinding, false) && !std::exchange(m_isRewound, true))
                emit sourceChanged();
        });
    }
    emit sourceChanged();
}

Result<void> RecordingController::openRecording(const QString& path)
{
    return RecordingReader(path).open().transform([&] {
        const auto previousPlayer = std::exchange(m_filePlayer, createPlayer(path));
        m_filePlayer->seekEnd();
        emit sourceChanged();
    });
}

void RecordingController::seekTo(qint64 epochMs)
{
    m_isRewinding = !m_filePlayer;
    getActivePlayer()->seek(epochMs);
}

void RecordingController::returnToLive()
{
    const auto previousPlayer = std::move(m_filePlayer);
    m_isRewinding = m_isRewound = false;
    if (m_connectionPlayer)
        m_connectionPlayer->setSpeed(0);
    emit sourceChanged();
}

std::unique_ptr<AsyncRecordingPlayer> RecordingController::createPlayer(const QString& path)
{
    auto player = std::make_unique<AsyncRecordingPlayer>(path);
    connect(player.get(), &AsyncRecordingPlayer::changed, this, &RecordingController::changed);
    return player;
}

} // namespace lockscope
