#pragma once

#include "ui/trace/TracePage.h"

class QPushButton;

namespace lockscope {

class CommandPane;
class ReadOnlyTable;

/// Lists the lock scripts that the application ran, each with the arguments of one captured call.
class ScriptsPage : public TracePage {
    Q_OBJECT

public:
    ScriptsPage();

signals:
    void workbenchRequested(const lockscope::ScriptCall& call, const QString& title);

protected:
    void refresh() override;

private:
    const trace::ScriptUsage* getCurrentScript() const;
    void showCurrentScript();
    void openCurrentScript();

    ReadOnlyTable* m_table;
    CommandPane* m_sourcePane;
    QPushButton* m_openButton;
    QList<trace::ScriptUsage> m_scripts; ///< Indexed by row.
};

} // namespace lockscope
