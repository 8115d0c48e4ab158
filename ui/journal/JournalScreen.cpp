#include "ui/journal/JournalScreen.h"

#include "core/base/Bytes.h"
#include "core/base/Tr.h"
#include "core/locks/formats/Formats.h"
#include "core/locks/release/PlanFormatting.h"
#include "core/locks/release/ReleaseBatch.h"
#include "core/locks/report/LockFormatting.h"
#include "ui/common/Banner.h"
#include "ui/common/Dialogs.h"
#include "ui/common/LayoutPersistence.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QHeaderView>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSplitter>
#include <QTreeView>

namespace lockscope {

namespace {

QString formatEntryDetails(const JournalEntry& entry)
{
    constexpr qsizetype maxLineLength = 2000; // The export and the restore script are not truncated.
    QStringList lines{Tr::tr("%1 at %2, by %3")
                          .arg(getRemedyTitle(entry.remedy.kind), entry.time.toString(Qt::ISODateWithMs), entry.user),
                      Tr::tr("Format: %1").arg(formatTitle(entry.format))};
    if (entry.remedy.kind != Remedy::Kind::Wake)
        lines += Tr::tr("Owner: %1").arg(toDisplayText(entry.remedy.owner, maxLineLength));
    if (!entry.clients.isEmpty())
        lines += Tr::tr("Client: %1").arg(formatClientDetails(entry.clients));
    if (!entry.note.isEmpty())
        lines += Tr::tr("Note: %1").arg(entry.note);
    if (entry.outcomes.isEmpty())
        lines += Tr::tr("No outcome was recorded. The write may or may not have happened.");
    if (entry.hasReappeared)
        lines += getReappearanceAdvice();

    for (qsizetype i = 0; i < entry.previousStates.size(); ++i) {
        const JournalEntry::PreviousState& node = entry.previousStates.at(i);
        lines += u'\n' + Tr::tr("%1, database %2").arg(node.address, QString::number(node.database));
        if (i < entry.outcomes.size())
            lines += "  " + describeNodeOutcome(entry.outcomes.at(i), entry.remedy.kind);
        if (node.keys.isEmpty())
            lines += "  " + (node.isKnown ? Tr::tr("Before: no such key") : Tr::tr("Before: unknown"));
        for (const KeySnapshot& key : node.keys)
            lines += "  "
                     + (node.isKnown ? Tr::tr("Before: %1") : Tr::tr("Last seen: %1"))
                           .arg(describeKeySnapshot(key, maxLineLength));
    }
    return lines.join(u'\n');
}

} // namespace

JournalScreen::JournalScreen(QWidget* parent)
    : Screen(Tr::tr("&Journal"), parent)
    , m_filterEdit(new QLineEdit)
    , m_noticeBanner(new Banner)
    , m_table(new QTreeView)
    , m_titleLabel(createPlainLabel())
    , m_detailView(new QPlainTextEdit)
{
    m_filterModel.setSourceModel(&m_model);
    m_filterModel.setFilterKeyColumn(-1);
    m_filterModel.setFilterCaseSensitivity(Qt::CaseInsensitive);
    createActions();

    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(createListPane());
    splitter->addWidget(createDetailPane());
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({400, 240});
    persistLayout(splitter, "journal/split");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(splitter);

    connect(m_filterEdit, &QLineEdit::textChanged, this,
            [this](const QString& text) { m_filterModel.setFilterFixedString(text.trimmed()); });
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &JournalScreen::showCurrentEntry);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, &JournalScreen::reload);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &JournalScreen::reload);
    showCurrentEntry();
}

void JournalScreen::createActions()
{
    QAction* filterAction =
        menu()->addAction(Tr::tr("&Filter"), QKeySequence::Find, m_filterEdit, qOverload<>(&QWidget::setFocus));
    filterAction->setObjectName("filterJournal");
    m_exportAction =
        menu()->addAction(Tr::tr("&Export…"), Qt::CTRL | Qt::Key_E, this, &JournalScreen::exportFilteredEntries);
    m_exportAction->setObjectName("exportJournal");
    m_restoreAction = menu()->addAction(Tr::tr("Open a scri&pt that restores it"), Qt::CTRL | Qt::Key_Return, this,
                                        &JournalScreen::openRestoreScript);
    m_restoreAction->setObjectName("restoreEntry");
}

QWidget* JournalScreen::createListPane()
{
    m_filterEdit->setObjectName("journalFilter");
    m_filterEdit->setAccessibleName(Tr::tr("Filter the journal"));
    m_filterEdit->setPlaceholderText(Tr::tr("Filter by key, owner, user or note"));
    m_filterEdit->setClearButtonEnabled(true);
    m_filterEdit->setMaximumWidth(420);
    m_noticeBanner->setObjectName("journalNotice");

    m_table->setObjectName("journalTable");
    m_table->setAccessibleName(Tr::tr("Journal"));
    m_table->setModel(&m_filterModel);
    m_table->setRootIsDecorated(false);
    m_table->setUniformRowHeights(true);
    m_table->setAllColumnsShowFocus(true);
    m_table->setFrameShape(QFrame::NoFrame);
    for (int column = 0; const int widthInChars : {22, 17, 27, 23, 23, 19, 17})
        m_table->setColumnWidth(column++, widthInChars * fontMetrics().horizontalAdvance(u'0'));
    persistLayout(m_table->header(), "journal/columns");

    auto* toolbarLayout = new QHBoxLayout;
    toolbarLayout->addWidget(m_filterEdit, 1);
    toolbarLayout->addStretch();
    toolbarLayout->addWidget(createActionButton(m_exportAction));
    auto* listPane = new QWidget;
    auto* layout = new QVBoxLayout(listPane);
    layout->addLayout(toolbarLayout);
    layout->addWidget(m_noticeBanner);
    layout->addWidget(m_table, 1);
    return listPane;
}

QWidget* JournalScreen::createDetailPane()
{
    m_titleLabel->setFont(getMonospaceFont());
    m_titleLabel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_detailView->setObjectName("journalDetail");
    m_detailView->setAccessibleName(Tr::tr("The selected entry"));
    m_detailView->setPlaceholderText(Tr::tr("Select an entry to see the previous state on each node."));
    m_detailView->setReadOnly(true);
    m_detailView->setTabChangesFocus(true);
    m_detailView->setFont(getMonospaceFont());
    setRole(m_detailView, "code");

    auto* toolbarLayout = new QHBoxLayout;
    toolbarLayout->addWidget(m_titleLabel, 1);
    toolbarLayout->addWidget(createActionButton(m_restoreAction));
    auto* detailPane = new QWidget;
    auto* layout = new QVBoxLayout(detailPane);
    layout->addLayout(toolbarLayout);
    layout->addWidget(m_detailView, 1);
    return detailPane;
}

void JournalScreen::showEvent(QShowEvent* event)
{
    Screen::showEvent(event);
    reload();
}

void JournalScreen::reload()
{
    m_isOutdated = m_isReading;
    if (m_isReading || !isVisible())
        return;
    // Until the journal exists, watch its nearest existing parent directory to detect its creation.
    QFileInfo watchedPath(getJournalPath());
    while (!watchedPath.exists())
        watchedPath = QFileInfo(watchedPath.path());
    m_watcher.addPath(watchedPath.filePath());
    m_isReading = true;
    readJournal({this, &JournalScreen::onJournalRead});
}

void JournalScreen::onJournalRead(const Result<JournalContents>& contents)
{
    m_isReading = false;
    if (!contents)
        return m_noticeBanner->showMessage(Banner::Tone::Danger, contents.error().message);

    QStringList warnings;
    if (contents->corruptLineCount > 0)
        warnings +=
            formatPlural(contents->corruptLineCount, Tr::tr("%1 line is corrupt."), Tr::tr("%1 lines are corrupt."));
    if (contents->newerLineCount > 0)
        warnings += formatPlural(contents->newerLineCount, Tr::tr("%1 line is from a newer Lockscope."),
                                 Tr::tr("%1 lines are from a newer Lockscope."));
    if (!warnings.isEmpty())
        m_noticeBanner->showMessage(Banner::Tone::Warning, warnings.join(u' '),
                                    Tr::tr("All other entries are shown, and the file is not modified."));
    else if (contents->entries.isEmpty())
        m_noticeBanner->showMessage(
            Banner::Tone::Info, Tr::tr("Nothing has been released yet."),
            Tr::tr("Each release from the Locks screen or the command line is recorded here first, "
                   "with the lock's full state."));
    else
        m_noticeBanner->hide();

    m_model.setEntries(contents->entries);
    m_exportAction->setEnabled(!contents->entries.isEmpty());
    setStatus(formatPlural(contents->entries.size(), Tr::tr("%1 entry"), Tr::tr("%1 entries")) + " · "
              + getJournalPath());
    if (!getCurrentEntry())
        m_table->setCurrentIndex(m_filterModel.index(0, 0));
    showCurrentEntry();
    if (m_isOutdated)
        reload();
}

const JournalEntry* JournalScreen::getCurrentEntry() const
{
    const QModelIndex index = m_filterModel.mapToSource(m_table->currentIndex());
    return index.isValid() ? &m_model.getEntry(index.row()) : nullptr;
}

void JournalScreen::showCurrentEntry()
{
    const JournalEntry* entry = getCurrentEntry();
    m_titleLabel->setText(entry ? entry->formatLock() : QString());
    if (const QString text = entry ? formatEntryDetails(*entry) : QString(); text != m_detailView->toPlainText())
        m_detailView->setPlainText(text);
    m_restoreAction->setEnabled(entry && buildRestoreCall(*entry));
}

void JournalScreen::exportFilteredEntries()
{
    QList<JournalEntry> entries;
    for (int row = m_filterModel.rowCount() - 1; row >= 0; --row)
        entries += m_model.getEntry(m_filterModel.mapToSource(m_filterModel.index(row, 0)).row());
    promptToSaveFile(
        this, "lockscope-journal", {Tr::tr("JSON, with each previous state (*.json)"), Tr::tr("CSV (*.csv)")},
        [entries](const QString& path) {
            return path.endsWith(".csv", Qt::CaseInsensitive) ? exportJournalCsv(entries) : exportJournalJson(entries);
        });
}

void JournalScreen::openRestoreScript()
{
    const JournalEntry& entry = *getCurrentEntry();
    emit workbenchRequested(*buildRestoreCall(entry), Tr::tr("Restore %1").arg(entry.formatLock()));
}

} // namespace lockscope
