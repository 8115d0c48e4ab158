#pragma once

#include "core/locks/inspect/LockRecord.h"

#include <QScrollArea>
#include <QTimer>

class QHBoxLayout;
class QLabel;
class QTabWidget;

namespace lockscope {

class Banner;
class ReadOnlyTable;
class LeasePlot;
class LockModel;

/// Shows the details of the selected lock: findings, TTL plot, per-node values, holders and waiters, timeline, and
/// recognition evidence.
class LockDetail : public QWidget {
    Q_OBJECT

public:
    explicit LockDetail(const LockModel& model, QWidget* parent = nullptr);

    void addButton(QWidget* button);
    void setRecords(const QList<RecordPtr>& selectedRecords);
    void showEvidence();

private:
    void refresh();
    void showFindings(const LockRecord& record);
    void showNodes(const LockRecord& record);
    void showParticipants(const LockRecord& record);
    void showTimeline();

    const LockModel& m_model;
    RecordPtr m_record;
    QList<Event> m_events;
    std::pair<RecordPtr, Instant> m_eventsCacheKey;
    QTimer m_refreshTimer;

    QHBoxLayout* m_headerLayout;
    QLabel* m_titleLabel;
    QLabel* m_summaryLabel;
    QLabel* m_clientLabel;
    QScrollArea* m_scrollArea;
    QList<Banner*> m_findingBanners;
    LeasePlot* m_plot;
    QTabWidget* m_tabWidget;
    ReadOnlyTable* m_nodeTable;
    ReadOnlyTable* m_participantTable;
    ReadOnlyTable* m_timelineTable;
    QLabel* m_evidenceLabel;
};

} // namespace lockscope
