#pragma once

#include "core/lessons/grading/ExerciseDraft.h"

#include <QMenu>
#include <QWidget>

namespace lockscope {

/// One tab of the main window. While it is current, its menu is in the menu bar and its status is in the status bar.
class Screen : public QWidget {
    Q_OBJECT

public:
    /// `title` is the menu title, including a mnemonic.
    explicit Screen(const QString& title, QWidget* parent = nullptr);

    QMenu* menu() const { return m_menu; }
    const QString& status() const { return m_status; }
    /// Returns false if the screen uses only private servers.
    virtual bool usesConnection() const { return true; }

signals:
    void statusChanged();
    void workbenchRequested(const lockscope::ScriptCall& call, const QString& title);
    void labRequested(const lockscope::lab::Experiment& experiment);
    void exerciseRequested(const lockscope::ExerciseDraft& exercise);
    void locksRequested();
    void traceRequested();
    void connectionSettingsRequested();

protected:
    void setStatus(const QString& status);

private:
    QMenu* m_menu;
    QString m_status;
};

} // namespace lockscope
