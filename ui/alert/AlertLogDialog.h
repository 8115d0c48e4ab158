#pragma once

#include "core/locks/alert/Alert.h"
#include "ui/common/EventListDialog.h"

namespace lockscope {

class Session;

/// Lists the findings and server outages of all connections, newest first.
class AlertLogDialog : public EventListDialog {
    Q_OBJECT

public:
    AlertLogDialog(Session& session, QWidget* parent);

private:
    bool canNavigateToRow(int row) const override;
    void navigateToRow(int row) override;
    void loadAlerts();
    void applyFilter();

    Session& m_session;
    QList<Alert> m_allAlerts;
    QList<Alert> m_filteredAlerts;
};

} // namespace lockscope
