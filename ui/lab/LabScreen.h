#pragma once

#include "core/lab/Scenario.h"
#include "core/script/store/WindowFile.h"
#include "ui/common/Screen.h"

#include <QTimer>

#include <optional>

namespace lockscope {

class LabPane;

/// The lab screen for user-written locks. Its contents persist across restarts.
class LabScreen : public Screen {
    Q_OBJECT

public:
    explicit LabScreen(QWidget* parent = nullptr);

    bool usesConnection() const override { return false; }
    ~LabScreen() override;

    /// Loads `experiment`. One undo step restores the previous code.
    void open(const lab::Experiment& experiment);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QMenu* createExamplesMenu();
    void openFile(const QString& path);
    void restoreExperiment();
    void saveExperiment();

    LabPane* m_pane;
    QString m_path; ///< The path of the file that was last opened or saved.
    QTimer m_saveTimer;
    /// Empty until restoreExperiment() runs. That starts a private server, so it is deferred until the screen is shown.
    std::optional<WindowFile> m_windowFile;
    bool m_canSave = false;
};

} // namespace lockscope
