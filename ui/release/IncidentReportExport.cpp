#include "ui/release/IncidentReportExport.h"

#include "ui/common/Dialogs.h"
#include "ui/common/Widgets.h"

namespace lockscope {

void copyReports(const QList<IncidentReport>& reports, QWidget* parent)
{
    readJournal({parent, [=](const Result<JournalContents>& journal) {
                     copyToClipboard(parent, formatIncidentReports(reports, journal));
                 }});
}

void promptToSaveReports(const QList<IncidentReport>& reports, QWidget* parent)
{
    const auto onJournalRead = [=](const Result<JournalContents>& journal) {
        promptToSaveFile(parent, "lock-report-" + QDateTime::currentDateTime().toString("yyyyMMdd-HHmm"),
                         {"Markdown (*.md)"},
                         [text = formatIncidentReports(reports, journal).toUtf8()](const QString&) { return text; });
    };
    readJournal({parent, onJournalRead});
}

} // namespace lockscope
