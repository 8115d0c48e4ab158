#pragma once

#include "core/locks/formats/declarative/DeclarativeFormat.h"
#include "core/locks/inspect/discovery/KeyReader.h"

namespace lockscope {

class Deployment;
class ScanThrottle;
class KeyScanner;

/// Reads `key` from every keyspace of `deployment`, and reports an existing key if there is one. Otherwise, it reports
/// an error instead of an absent key if any keyspace could not be read.
void readExampleKey(Deployment& deployment, const QByteArray& key, QObject* context,
                    const std::function<void(const KeyReadResult&)>& callback);

/// Shows how an inactive format would classify the keys that match its key patterns. It only reads, at a throttled
/// rate.
class FormatPreview : public QObject {
    Q_OBJECT

public:
    static constexpr qsizetype maxKeyCount = 200;

    struct Row {
        enum class MatchStatus { Held, Free, Mismatch, Unreadable };

        QByteArray key;
        MatchStatus status = MatchStatus::Unreadable;
        QString detail; ///< The holders, the stored value, or the read error, depending on `status`.
        /// The title of the active format that recognises the key as a lock. Empty if there is none.
        QString currentFormat;
    };

    /// `deployment` must outlive the preview.
    FormatPreview(Deployment& deployment, const FormatDefinition& definition, QObject* parent = nullptr);
    ~FormatPreview() override;

    /// Held locks are sorted first.
    const QList<Row>& rows() const { return m_rows; }
    bool isFinished() const { return m_masters.isEmpty(); }
    /// Formats the result counts and the progress of the search.
    QString formatSummary() const;

signals:
    void changed();

private:
    struct Master {
        Keyspace* keyspace;
        QPointer<Node> node;
    };

    void scanNextMaster();
    void onPage(const Replies& page);
    void readCompanions(const QList<KeyReadResponse>& responses);
    void classifyKey(const LockSnapshot& snapshot);
    void continueScan();
    void finishMaster(const QString& errorMessage = {});

    DeclarativeFormat m_format;
    QList<Master> m_masters; ///< The remaining masters. The first one is being scanned.
    KeyScanner* m_scan = nullptr;
    std::unique_ptr<ScanThrottle>
        m_throttle; ///< Also the callback context of the pending requests to the current master.
    Clock::time_point m_stepStartedAt;
    qint64 m_visitedBeforeStep = 0;
    QSet<QByteArray> m_seenKeys; ///< The keys that SCAN has returned on the current master.
    QList<Row> m_rows;
    QString m_errorMessage;
};

} // namespace lockscope
