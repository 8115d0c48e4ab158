#pragma once

#include "core/locks/release/Journal.h"
#include "ui/common/Screen.h"
#include "ui/journal/JournalModel.h"

#include <QFileSystemWatcher>
#include <QSortFilterProxyModel>

class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QTreeView;

namespace lockscope {

class Banner;

/// Lists every lock write that this user made from the GUI or the command line.
class JournalScreen : public Screen {
    Q_OBJECT

public:
    explicit JournalScreen(QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void createActions();
    QWidget* createListPane();
    QWidget* createDetailPane();

    void reload();
    void onJournalRead(const Result<JournalContents>& contents);
    void showCurrentEntry();
    const JournalEntry* getCurrentEntry() const;
    void exportFilteredEntries();
    void openRestoreScript();

    JournalModel m_model;
    QSortFilterProxyModel m_filterModel;
    QFileSystemWatcher m_watcher;
    bool m_isReading = false;
    bool m_isOutdated = false;

    QAction* m_exportAction = nullptr;
    QAction* m_restoreAction = nullptr;
    QLineEdit* m_filterEdit;
    Banner* m_noticeBanner;
    QTreeView* m_table;
    QLabel* m_titleLabel;
    QPlainTextEdit* m_detailView;
};

} // namespace lockscope
