#pragma once

#include "core/deployment/SearchSettings.h"
#include "core/deployment/Thresholds.h"
#include "core/keys/LockRules.h"

#include <QDialog>

class QCheckBox;
class QPlainTextEdit;
class QTableWidget;

namespace lockscope {

class SecondsBox;

/// Edits the search scope, the rules that include or exclude keys as locks, and the finding thresholds.
class SearchDialog : public QDialog {
    Q_OBJECT

public:
    SearchDialog(const SearchSettings& settings, const LockRules& lockRules, const Thresholds& initialThresholds,
                 QWidget* parent);

    SearchSettings getSearchSettings() const;
    LockRules getRules() const;
    Thresholds getThresholds() const;

    void accept() override;

    /// Adds `rule` and focuses its pattern field.
    void proposeRule(const LockRules::Rule& rule);

private:
    QWidget* createKeysPage(const SearchSettings& settings, const LockRules& lockRules);
    QWidget* createThresholdsPage(const Thresholds& initialThresholds);
    void addRule(const LockRules::Rule& rule);

    QPlainTextEdit* m_matchEdit;
    QCheckBox* m_deepSearchCheckBox;
    QCheckBox* m_allDatabasesCheckBox;
    QCheckBox* m_fullSpeedCheckBox;
    QTableWidget* m_ruleTable;
    QPlainTextEdit* m_exclusionEdit;
    QPlainTextEdit* m_muteEdit = nullptr;
    QList<MuteRule> m_acknowledgements;
    QList<std::pair<Millis Thresholds::*, SecondsBox*>> m_thresholdEditors;
};

} // namespace lockscope
