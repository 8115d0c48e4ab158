#pragma once

#include "core/locks/release/ReleaseJob.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;

namespace lockscope {

class ReadOnlyTable;

class Banner;

/// Shows one remedy plan: the lock, the owner, the effect on the holder, each node, and the exact script.
class PlanView : public QWidget {
    Q_OBJECT

public:
    explicit PlanView(bool isScriptVisible, QWidget* parent = nullptr);

    /// If `result` is not null, each node shows its outcome instead of its state.
    void showPlan(const RemedyPlan& plan, const ReleaseResult* result);

private:
    void showNodes(const RemedyPlan& plan, const ReleaseResult* result);

    QLabel* m_keyLabel;
    QLabel* m_ownerLabel;
    QLabel* m_clientLabel;
    Banner* m_adviceBanner;
    QLabel* m_nodesTitleLabel;
    ReadOnlyTable* m_nodeTree;
    QPlainTextEdit* m_scriptView;
};

} // namespace lockscope
