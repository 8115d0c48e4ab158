#pragma once

#include "core/locks/report/IncidentReport.h"

class QWidget;

/// Exports incident reports to the clipboard or a file. Both functions read the journal first.
namespace lockscope {

void copyReports(const QList<IncidentReport>& reports, QWidget* parent);
void promptToSaveReports(const QList<IncidentReport>& reports, QWidget* parent);

} // namespace lockscope
