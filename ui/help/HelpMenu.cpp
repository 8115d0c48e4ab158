#include "ui/help/HelpMenu.h"

#include "core/base/Tr.h"
#include "ui/common/ReadOnlyTable.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/help/Manual.h"

#include <QCoreApplication>
#include <QDialog>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QVBoxLayout>

namespace lockscope {
namespace {

void showInDialog(QWidget* content, const QString& title, const QSize& sizeEms, QWidget* parent)
{
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    content->setAccessibleName(title);
    auto* layout = new QVBoxLayout(dialog);
    layout->setContentsMargins({});
    layout->addWidget(content);
    dialog->resize((sizeEms * parent->fontInfo().pixelSize()).boundedTo(parent->size()));
    dialog->show();
}

QList<ReadOnlyTable::Row> collectShortcutRows(const QList<QAction*>& actions, const QString& section = {})
{
    QList<ReadOnlyTable::Row> rows;
    for (const QAction* action : actions) {
        const QString caption = stripMnemonic(action->text());
        if (action->menu())
            rows += collectShortcutRows(action->menu()->actions(), section.isEmpty() ? caption : section);
        else if (!action->shortcut().isEmpty())
            rows.append(
                {{section, getTheme().muted}, {caption}, {action->shortcut().toString(QKeySequence::NativeText)}});
    }
    return rows;
}

void showAboutDialog(QWidget* parent)
{
    const QString text = Tr::tr("Lockscope %1 shows, explains and safely releases the locks on Redis.\n\n"
                                "It is free software under the GNU General Public License, version 3.");
    auto* box = new QMessageBox(QMessageBox::Information, Tr::tr("About Lockscope"),
                                text.arg(QCoreApplication::applicationVersion()), QMessageBox::Ok, parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace

QMenu* createHelpMenu(QMainWindow* window)
{
    auto* menu = new QMenu(Tr::tr("&Help"), window);
    menu->addAction(Tr::tr("&Manual"), Qt::Key_F1, window,
                    [window] { showInDialog(new Manual, Tr::tr("Manual"), {76, 60}, window); })
        ->setObjectName("showManual");
    const auto showShortcuts = [window] {
        auto* table = new ReadOnlyTable(3, 1);
        table->setObjectName("shortcuts");
        table->setRows(collectShortcutRows(window->menuBar()->actions()));
        showInDialog(table, Tr::tr("Shortcuts on this screen"), {44, 56}, window);
    };
    menu->addAction(Tr::tr("&Shortcuts"), Qt::CTRL | Qt::Key_F1, window, showShortcuts)->setObjectName("showShortcuts");
    menu->addAction(Tr::tr("&About Lockscope"), window, [window] { showAboutDialog(window); });
    return menu;
}

} // namespace lockscope
