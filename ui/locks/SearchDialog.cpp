#include "ui/locks/SearchDialog.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/inspect/findings/MuteState.h"
#include "ui/common/Dialogs.h"
#include "ui/common/SecondsBox.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QTabWidget>
#include <QTableWidget>

namespace lockscope {
namespace {

/// Escapes a leading or trailing space as \x20, because lines are trimmed when they are parsed.
QString formatEditablePattern(const QByteArray& pattern)
{
    return toDisplayText(pattern).replace(QRegularExpression("^ | $"), R"(\x20)");
}

QPlainTextEdit* createPatternEditor(const char* name, const QByteArrayList& patterns, const QString& placeholder)
{
    auto* editor = new QPlainTextEdit;
    editor->setObjectName(name);
    editor->setFont(getMonospaceFont());
    editor->setPlaceholderText(placeholder);
    editor->setTabChangesFocus(true);
    editor->setMaximumHeight(editor->fontMetrics().lineSpacing() * 9 / 2);
    for (const QByteArray& pattern : patterns)
        editor->appendPlainText(formatEditablePattern(pattern));
    return editor;
}

QByteArrayList parseEditorPatterns(const QPlainTextEdit* editor)
{
    QByteArrayList patterns;
    for (const QString& line : editor->toPlainText().split(u'\n')) {
        if (!line.trimmed().isEmpty())
            patterns += fromDisplayText(line.trimmed());
    }
    return patterns;
}

} // namespace

SearchDialog::SearchDialog(const SearchSettings& settings, const LockRules& lockRules,
                           const Thresholds& initialThresholds, QWidget* parent)
    : QDialog(parent)
    , m_matchEdit(
          createPatternEditor("match", settings.matchPatterns, Tr::tr("All keys. Or patterns, one per line: order:*")))
    , m_deepSearchCheckBox(new QCheckBox(Tr::tr("Read &every key, even where that changes what the server evicts")))
    , m_allDatabasesCheckBox(new QCheckBox(Tr::tr("Search every &database that has keys, even if the URL names one")))
    , m_fullSpeedCheckBox(new QCheckBox(Tr::tr("At full &speed: do not throttle to half of the server's idle time")))
    , m_ruleTable(new QTableWidget(0, 2))
    , m_exclusionEdit(createPatternEditor("notLocks", lockRules.excludedPatterns, Tr::tr("Patterns, one per line")))
{
    setObjectName("searchDialog");
    setWindowTitle(Tr::tr("Search settings"));
    auto* tabs = new QTabWidget;
    tabs->addTab(createKeysPage(settings, lockRules), Tr::tr("Keys"));
    tabs->addTab(createThresholdsPage(initialThresholds), Tr::tr("Findings"));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    setRole(buttons->button(QDialogButtonBox::Ok), "primary");
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(tabs);
    layout->addWidget(createParagraphLabel(Tr::tr("These settings are saved with a named connection."), "muted"));
    layout->addWidget(buttons);
    resize(QSize(38, 36) * fontMetrics().height());
}

SearchSettings SearchDialog::getSearchSettings() const
{
    return {.matchPatterns = parseEditorPatterns(m_matchEdit),
            .isDeep = m_deepSearchCheckBox->isChecked(),
            .includesAllDatabases = m_allDatabasesCheckBox->isChecked(),
            .isUnthrottled = m_fullSpeedCheckBox->isChecked()};
}

LockRules SearchDialog::getRules() const
{
    LockRules lockRules{.excludedPatterns = parseEditorPatterns(m_exclusionEdit)};
    for (int row = 0; row < m_ruleTable->rowCount(); ++row) {
        const QString pattern = static_cast<QLineEdit*>(m_ruleTable->cellWidget(row, 0))->text().trimmed();
        if (!pattern.isEmpty())
            lockRules.locks.append(
                {fromDisplayText(pattern),
                 static_cast<QComboBox*>(m_ruleTable->cellWidget(row, 1))->currentData().toByteArray()});
    }
    return lockRules;
}

void SearchDialog::accept()
{
    for (const QByteArray& line : parseEditorPatterns(m_muteEdit)) {
        if (const Result<MuteRule> mute = parseMute(line); !mute)
            return showErrorDialog(this, Tr::tr("Muted keys"), mute.error().message);
    }
    QDialog::accept();
}

Thresholds SearchDialog::getThresholds() const
{
    Thresholds editedThresholds;
    for (const auto& [member, editor] : m_thresholdEditors)
        editedThresholds.*member = editor->getDuration();
    editedThresholds.mutes = m_acknowledgements;
    for (const QByteArray& line : parseEditorPatterns(m_muteEdit))
        editedThresholds.mutes += parseMute(line).value_or(MuteRule{line});
    return editedThresholds;
}

void SearchDialog::proposeRule(const LockRules::Rule& rule)
{
    addRule(rule);
    m_ruleTable->cellWidget(m_ruleTable->rowCount() - 1, 0)->setFocus();
    m_ruleTable->scrollToBottom();
}

QWidget* SearchDialog::createKeysPage(const SearchSettings& settings, const LockRules& lockRules)
{
    m_deepSearchCheckBox->setChecked(settings.isDeep);
    m_allDatabasesCheckBox->setChecked(settings.includesAllDatabases);
    m_allDatabasesCheckBox->setToolTip(Tr::tr("A database that was added stays until Lockscope reconnects."));
    m_fullSpeedCheckBox->setChecked(settings.isUnthrottled);
    m_ruleTable->setObjectName("rules");
    m_ruleTable->setHorizontalHeaderLabels({Tr::tr("Pattern (empty it to remove the rule)"), Tr::tr("Format")});
    m_ruleTable->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_ruleTable->verticalHeader()->hide();
    m_ruleTable->setShowGrid(false);
    m_ruleTable->setTabKeyNavigation(false);
    for (const LockRules::Rule& rule : lockRules.locks)
        addRule(rule);

    auto* addButton = new QPushButton(Tr::tr("&Add a pattern"));
    addButton->setObjectName("addRule");
    addButton->setAutoDefault(false);
    addButton->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    connect(addButton, &QPushButton::clicked, this, [this] { proposeRule({}); });

    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setRowWrapPolicy(QFormLayout::WrapAllRows);
    form->addRow(Tr::tr("&Limit the search to"), m_matchEdit);
    for (QCheckBox* checkBox : {m_deepSearchCheckBox, m_allDatabasesCheckBox, m_fullSpeedCheckBox})
        form->addRow(checkBox);
    form->addRow(Tr::tr("&These keys are locks"), m_ruleTable);
    form->addRow(addButton);
    form->addRow(Tr::tr("These keys are &not locks"), m_exclusionEdit);
    return page;
}

QWidget* SearchDialog::createThresholdsPage(const Thresholds& initialThresholds)
{
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    for (const auto& [member, label] :
         {std::pair(&Thresholds::longHeld, Tr::tr("Long-held, when renewed for")),
          {&Thresholds::countRising, Tr::tr("A rising count, when it has not fallen for")},
          {&Thresholds::stalledQueue, Tr::tr("A stalled queue, when it has not moved for")},
          {&Thresholds::replicaLag, Tr::tr("Not replicated, when a replica lags for")},
          {&Thresholds::settleTimeout, Tr::tr("A Redlock acquisition may take")}}) {
        auto* editor = new SecondsBox(initialThresholds.*member, 30 * 24h);
        form->addRow(label, editor);
        m_thresholdEditors.append({member, editor});
    }

    QByteArrayList mutes;
    for (const MuteRule& mute : initialThresholds.mutes) {
        if (mute.untilEpochMs)
            m_acknowledgements += mute;
        else
            mutes += formatMute(mute);
    }
    m_muteEdit = createPatternEditor("mutes", mutes, Tr::tr("One per line: leader:*, or long-held=leader:*"));
    m_muteEdit->setAccessibleName(Tr::tr("Muted keys"));
    form->addRow(createSectionLabel(Tr::tr("Muted keys")));
    form->addRow(m_muteEdit);
    return page;
}

void SearchDialog::addRule(const LockRules::Rule& rule)
{
    auto* patternEdit = new QLineEdit(formatEditablePattern(rule.pattern));
    patternEdit->setAccessibleName(Tr::tr("Pattern"));
    patternEdit->setFont(getMonospaceFont());
    patternEdit->setPlaceholderText("order:*");

    auto* formatComboBox = new QComboBox;
    formatComboBox->setAccessibleName(Tr::tr("Format"));
    formatComboBox->addItem(Tr::tr("Auto-detect"), QByteArray());
    for (const FormatChoice& choice : getFormatChoices())
        formatComboBox->addItem(choice.title, choice.id);
    formatComboBox->setCurrentIndex(std::max(formatComboBox->findData(rule.format), 0));

    const int row = m_ruleTable->rowCount();
    m_ruleTable->insertRow(row);
    m_ruleTable->setCellWidget(row, 0, patternEdit);
    m_ruleTable->setCellWidget(row, 1, formatComboBox);
}

} // namespace lockscope
