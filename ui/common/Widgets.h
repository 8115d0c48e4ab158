#pragma once

#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

class QScrollArea;

/// Factories for small styled widgets. All disable Qt's rich text auto-detection.
namespace lockscope {

/// Selects the style named `role` in resources/style/lockscope.qss.
void setRole(QWidget* widget, const char* role);

QLabel* createPlainLabel(const QString& text = {}, const char* role = "");
/// Creates a word-wrapped label whose text is selectable with the mouse.
QLabel* createParagraphLabel(const QString& text = {}, const char* role = "");
/// Creates a small uppercase heading.
QLabel* createSectionLabel(const QString& text);

/// Creates a read-only monospace text view whose object name is `name`.
QPlainTextEdit* createCodeView(const QString& name, const QString& text = {});
/// Creates a flat "×" button. `description` is its tooltip and accessible name.
QPushButton* createCloseButton(const QString& name, const QString& description);

/// Creates a frameless scroll area that resizes `content` to its width.
QScrollArea* createScrollArea(QWidget* content = nullptr);
/// Hides `widget` while `container` is narrower than `minWidthEms` times its font size. The widget's action must also
/// be in a menu.
QWidget* hideWhenNarrow(QWidget* widget, QWidget* container, int minWidthEms);

/// Returns tooltip markup that displays `text` verbatim.
QString formatPlainToolTip(const QString& text);
/// Escapes the ampersands in `text`, so that a button, tab or menu item displays them.
QString escapeMnemonics(QString text);

/// Removes the mnemonic from `menuText`: returns "Run" for "&Run", and "실행" for "실행(&R)".
QString stripMnemonic(QString menuText);

/// `name` is the action's object name.
QAction* createAction(const QString& name, const QString& text, QObject* parent, const QKeySequence& shortcut = {});
/// Creates a button that mirrors `action`. Its object name is the action's plus "Button", such as "runButton".
QPushButton* createActionButton(QAction* action, const char* role = "");
/// Creates a button that opens `menu`. Its object name is the menu's plus "Button".
QPushButton* createMenuButton(QMenu* menu);

/// Shows `message` for 5 s in the status bar of the window that contains `widget`.
void showStatusInfo(const QWidget* widget, const QString& message);
/// Shows `message` in the status bar for 30 s. For errors that need no dialog, such as a failed automatic save.
void showStatusError(const QWidget* widget, const QString& message);
/// Copies `text` to the clipboard and confirms that in the status bar.
void copyToClipboard(const QWidget* widget, const QString& text);

} // namespace lockscope
