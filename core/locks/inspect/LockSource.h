#pragma once

#include "core/locks/inspect/InspectionState.h"

namespace lockscope {

class Node;

/// A source of lock records: a live deployment, or a recording at one point in time.
class LockSource : public QObject {
    Q_OBJECT

public:
    /// A longer interval between two timer events means that the process was suspended or starved. The inspector and
    /// the recorder both report it as a gap.
    static constexpr Millis maxPause = 2s;

    const InspectionState& inspectionState() const { return m_inspectionState; }
    const LockStore& getStore() const { return m_inspectionState.locks(); }
    const SearchSettings& getSearch() const { return m_inspectionState.search(); }
    const LockRules& getRules() const { return m_inspectionState.rules(); }

    virtual bool isLive() const { return false; }
    /// Returns the time that the lock records refer to.
    virtual Timestamp getCurrentTime() const = 0;
    virtual DeploymentSummary getSummary() const = 0;
    /// Sets the visible locks, which a live source reads first.
    virtual void setFocus(const QList<LockId>& /*ids*/) { }
    /// Returns null unless the source is live.
    virtual const Node* findNode(const QString& /*address*/) const { return nullptr; }
    QStringList getWarnings() const { return getSummary().warnings; }

    /// In the order of the deployment's nodes.
    QList<NodeStatus> getNodeStatuses() const { return m_inspectionState.nodes().getStatuses(); }
    /// Whether the search of every master has finished or failed.
    virtual bool isInitialScanDone() const { return m_inspectionState.nodes().isInitialScanDone(); }
    SearchVerdict getVerdict() const { return m_inspectionState.getVerdict() | m_sourceVerdict; }
    /// Adds a `gap` that cannot be derived from the observations, such as corruption of the recording that contains
    /// them.
    void addGap(SearchVerdict::Gap gap) { m_sourceVerdict.gaps |= gap; }
    bool isComplete() const { return getVerdict().isComplete(); }

signals:
    /// Emitted after `observation` is applied. It contains no values if the key is not a lock.
    void observed(const lockscope::Observation& observation);
    /// Emitted when the topology has changed, so the node labels may differ.
    void topologyChanged();

protected:
    LockSource(int setSize, const InspectorSettings& settings, QObject* parent = nullptr);

    InspectionState& editInspectionState() { return m_inspectionState; }

private:
    InspectionState m_inspectionState;
    SearchVerdict m_sourceVerdict;
};

} // namespace lockscope
