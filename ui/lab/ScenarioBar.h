#pragma once

#include "core/lab/Lab.h"

#include <QWidget>

class QCheckBox;

namespace lockscope {

/// Check boxes that configure the lab's scenario.
class ScenarioBar : public QWidget {
    Q_OBJECT

public:
    explicit ScenarioBar(lab::Lab& lab);

private:
    QCheckBox* addCheckBox(const QString& name, const QString& text, const QString& description);
    void updateFromLab();
    void applyScenario();

    lab::Lab& m_lab;
    QList<QCheckBox*> m_faultCheckBoxes;
    QCheckBox* m_threeClientsCheckBox;
    QCheckBox* m_reentryCheckBox;
    QCheckBox* m_overlapCheckBox;
};

} // namespace lockscope
