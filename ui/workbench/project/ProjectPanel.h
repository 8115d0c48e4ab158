#pragma once

#include "core/script/project/ScriptWatcher.h"

#include <QFrame>

class QLabel;
class QTreeWidget;
class QTreeWidgetItem;

namespace lockscope {

/// Shows a directory's scripts as a tree, with the findings below each script. Hidden while no directory is open.
class ProjectPanel : public QFrame {
    Q_OBJECT

public:
    explicit ProjectPanel(QWidget* parent = nullptr);

    const QString& directory() const { return m_directory; }
    /// An empty `directory` closes the panel.
    void setDirectory(const QString& directory);
    const ScriptWatcher& watcher() const { return m_watcher; }

signals:
    void directoryChanged(const QString& directory);
    /// `line` is 0 if the script's own row was selected.
    void scriptSelected(const QString& path, int line);

protected:
    void changeEvent(QEvent* event) override;

private:
    void repopulate();
    QTreeWidgetItem* getOrCreateDirectoryRow(const QString& relativePath,
                                             QHash<QString, QTreeWidgetItem*>& directoryRows);

    QString m_directory;
    ScriptWatcher m_watcher;
    QLabel* m_titleLabel;
    QLabel* m_summaryLabel;
    QTreeWidget* m_tree;
    QSet<QString> m_collapsedPaths;
};

} // namespace lockscope
