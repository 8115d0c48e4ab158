#include "ui/common/Widgets.h"

#include "core/base/Tr.h"
#include "ui/common/Theme.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QMainWindow>
#include <QMenu>
#include <QRegularExpression>
#include <QScrollArea>
#include <QStatusBar>
#include <QStyle>

namespace lockscope {
namespace {

class WidthWatcher : public QObject {
public:
    WidthWatcher(QWidget* widget, int minWidthEms)
        : QObject(widget)
        , m_widget(widget)
        , m_minWidthEms(minWidthEms)
    {
    }

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        const auto* container = qobject_cast<QWidget*>(watched);
        if (event->type() == QEvent::Resize || event->type() == QEvent::FontChange)
            m_widget->setHidden(container->width() < m_minWidthEms * container->fontInfo().pixelSize());
        return false;
    }

private:
    QWidget* m_widget;
    int m_minWidthEms;
};

} // namespace

void setRole(QWidget* widget, const char* role)
{
    if (widget->property("role").toString() == role)
        return;
    widget->setProperty("role", role);
    widget->style()->polish(widget);
}

QLabel* createPlainLabel(const QString& text, const char* role)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setRole(label, role);
    return label;
}

QLabel* createParagraphLabel(const QString& text, const char* role)
{
    QLabel* label = createPlainLabel(text, role);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

QLabel* createSectionLabel(const QString& text)
{
    return createPlainLabel(text, "section");
}

QPlainTextEdit* createCodeView(const QString& name, const QString& text)
{
    auto* view = new QPlainTextEdit(text);
    view->setObjectName(name);
    view->setReadOnly(true);
    view->setTabChangesFocus(true);
    setRole(view, "code");
    view->document()->setDefaultFont(getMonospaceFont());
    return view;
}

QPushButton* createCloseButton(const QString& name, const QString& description)
{
    auto* button = new QPushButton("×");
    button->setObjectName(name);
    button->setAccessibleName(description);
    button->setToolTip(description);
    setRole(button, "flat");
    return button;
}

QScrollArea* createScrollArea(QWidget* content)
{
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    return area;
}

QWidget* hideWhenNarrow(QWidget* widget, QWidget* container, int minWidthEms)
{
    widget->setMinimumWidth(1); // Otherwise the widget's minimum width would keep `container` above the threshold.
    container->installEventFilter(new WidthWatcher(widget, minWidthEms));
    return widget;
}

QString formatPlainToolTip(const QString& text)
{
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString escapeMnemonics(QString text)
{
    return text.replace(u'&', QLatin1String("&&"));
}

QString stripMnemonic(QString menuText)
{
    static const QRegularExpression mnemonicPattern(R"(\(&.\)|&)");
    return menuText.remove(mnemonicPattern);
}

QAction* createAction(const QString& name, const QString& text, QObject* parent, const QKeySequence& shortcut)
{
    auto* action = new QAction(text, parent);
    action->setObjectName(name);
    action->setShortcut(shortcut);
    return action;
}

QPushButton* createActionButton(QAction* action, const char* role)
{
    auto* button = new QPushButton;
    button->setObjectName(action->objectName() + "Button");
    button->setFocusPolicy(Qt::TabFocus); // As with a tool button, a click does not take the keyboard focus.
    setRole(button, role);
    const auto syncButton = [action, button] {
        button->setText(stripMnemonic(action->text()));
        button->setToolTip(action->shortcut().toString(QKeySequence::NativeText));
        button->setEnabled(action->isEnabled());
        button->setCheckable(action->isCheckable());
        button->setChecked(action->isChecked());
    };
    syncButton();
    QObject::connect(action, &QAction::changed, button, syncButton);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

QPushButton* createMenuButton(QMenu* menu)
{
    auto* button = new QPushButton(stripMnemonic(menu->title()) + "  ");
    button->setObjectName(menu->objectName() + "Button");
    button->setMenu(menu);
    return button;
}

static void showStatusMessage(const QWidget* widget, const QString& message, int timeoutMs)
{
    while (widget->parentWidget())
        widget = widget->parentWidget();
    if (const auto* window = qobject_cast<const QMainWindow*>(widget))
        window->statusBar()->showMessage("  " + message, timeoutMs);
}

void showStatusInfo(const QWidget* widget, const QString& message)
{
    showStatusMessage(widget, "✓ " + message, 5'000);
}

void showStatusError(const QWidget* widget, const QString& message)
{
    showStatusMessage(widget, "⚠ " + message, 30'000);
}

void copyToClipboard(const QWidget* widget, const QString& text)
{
    QGuiApplication::clipboard()->setText(text);
    showStatusInfo(widget, Tr::tr("Copied to the clipboard."));
}

} // namespace lockscope
