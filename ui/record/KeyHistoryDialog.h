#pragma once

#include "core/locks/record/read/KeyHistory.h"
#include "ui/common/EventListDialog.h"

#include <QTimer>

namespace lockscope {

class RecordingController;

/// Searches a whole recording for the events of matching keys.
class KeyHistoryDialog : public EventListDialog {
    Q_OBJECT

public:
    /// `controller` must have a recording player.
    KeyHistoryDialog(RecordingController& controller, QWidget* parent);

private:
    bool canNavigateToRow(int /*row*/) const override { return true; }
    void navigateToRow(int row) override;
    void search();
    void onSearchFinished(const Result<KeyHistory>& history);

    RecordingController& m_controller;
    QString m_query;
    bool m_isSearching = false;
    KeyHistory m_history;
    QTimer m_debounceTimer;
};

} // namespace lockscope
