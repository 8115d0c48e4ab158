#pragma once

#include "core/sandbox/ScratchServer.h"
#include "core/script/dryrun/KeyCopy.h"

namespace lockscope {

/// Restores copies of keys on a scratch server, and reports how a script changed them.
class DryRunKeyspace : public QObject {
    Q_OBJECT

public:
    explicit DryRunKeyspace(QObject* parent = nullptr);

    const QList<KeyCopy>& copies() const { return m_copies; }
    /// An added key that exists on the source is created by the next reset().
    void addCopies(const QList<KeyCopy>& copies) { m_copies += copies; }

    /// Starts the server if necessary, and replaces its data with copies(), each with its TTL as copied.
    void reset(const Callback<Result<void>>& callback);

    /// Adds the state of each key before and after the run to `report`, with warnings about inexact copies, and passes
    /// it to `callback`.
    void compareKeys(const RunReport& report, const Callback<RunReport>& callback);

    /// The server accepts commands once reset() has succeeded.
    ScratchServer& server() { return m_server; }

private:
    /// The state of a key, with the bounds of its expiry time on the server's clock.
    struct KeySample {
        std::optional<KeyState> state;
        QByteArray dump;
        qint64 earliestExpiryMs = 0;
        qint64 latestExpiryMs = 0;
        qint64 sampleTimeMs = 0;
    };
    using KeySamplesResult = Result<QList<KeySample>>;

    void restoreKeys(const Result<void>& startResult);
    void onRestored(const Result<Replies>& replies);
    void onRecreated(const Result<Replies>& replies);
    void sampleKeys(const Callback<KeySamplesResult>& callback);
    void sampleValues(const Replies& types, const Callback<KeySamplesResult>& callback);
    void sampleFieldExpiries(const QList<KeySample>& samples, const Callback<KeySamplesResult>& callback);
    RunReport addKeyChanges(RunReport report, const QList<KeySample>& samplesAfter) const;

    ScratchServer m_server;
    QList<KeyCopy> m_copies;
    QList<KeySample> m_samplesBefore;
    QStringList m_warnings;
    Callback<Result<void>> m_resetCallback;
};

} // namespace lockscope
