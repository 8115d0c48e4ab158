#pragma once

#include "core/script/dryrun/KeyCopy.h"

#include <QPointer>

namespace lockscope {

/// Explains a dry run of a release that deleted nothing because its key or token differs from the held lock's only by
/// a prefix, JSON quotes or serialisation. It only reads from the server, and deletes itself after its callback.
class ReleaseMismatchSearch : public QObject {
    Q_OBJECT

public:
    static constexpr int maxScanPages = 100; ///< The limit over all masters. Each page covers about 1,000 keys.
    static constexpr qsizetype maxCandidates = 20;

    /// `callback` receives `report`, with a warning added if there is a mismatch or the search for one was incomplete.
    ReleaseMismatchSearch(Keyspace& source, RunReport report, const Callback<RunReport>& callback, QObject* parent);

private:
    void start();
    void onCandidateTypes(const QByteArrayList& names, const Result<Replies>& types);
    void scanPage(const QByteArray& cursor);
    void onScanPage(const Result<Reply>& page);
    void fetchNextCandidate();
    void onCandidateFetched(const Result<QList<KeyCopy>>& copies);
    void finish(const QString& warning);

    QPointer<Keyspace> m_source;
    RunReport m_report;
    Callback<RunReport> m_callback;
    QByteArray m_absentKey;
    QByteArrayList m_candidates; ///< Existing keys that differ from m_absentKey only by a prefix or an encoding.
    qsizetype m_masterIndex = 0;
    int m_pageCount = 0;
    bool m_isComplete = true;
};

} // namespace lockscope
