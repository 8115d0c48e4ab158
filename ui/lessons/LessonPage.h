#pragma once

#include "core/lessons/LessonProgress.h"
#include "ui/common/Widgets.h"

#include <QAction>
#include <QBoxLayout>
#include <QSplitter>

class QScrollArea;

namespace lockscope {

/// An open lesson, with a text column on the left and a work area on the right. Its actions() are added to the screen's
/// menu.
class LessonPage : public QSplitter {
    Q_OBJECT

signals:
    void closeRequested();
    void nextLessonRequested();
    void labRequested(const lockscope::lab::Experiment& experiment);

protected:
    LessonPage(Lesson lesson, LessonProgress& progress);

    const Lesson& lesson() const { return m_lesson; }
    LessonProgress& progress() const { return m_progress; }

    /// Adds `widget` to the header, which stays visible while the text column scrolls.
    void addBelowTitle(QWidget* widget) { m_headerLayout->addWidget(widget); }
    /// Appends `widget` to the text column and returns it.
    template <class Widget>
    Widget* addToTextColumn(Widget* widget)
    {
        m_textLayout->insertWidget(m_textLayout->count() - 1, widget);
        return widget;
    }
    /// The row of buttons below the text column.
    QHBoxLayout& footerLayout() const { return *m_footerLayout; }
    /// Scrolls the text column to the top, or to the bottom, where results appear.
    void scrollTextColumn(bool shouldScrollToEnd);
    /// `name` is the settings key of the splitter position.
    void setWorkArea(QWidget* workArea, const QString& name = "lesson", int textColumnWidth = 390);
    /// Returns "Solved", with a suffix if the learner viewed the solution of `partIndex`.
    QString formatSolvedMessage(int partIndex) const;

    template <class Page>
    QAction* addMenuAction(const QString& name, const QString& text, const QKeySequence& shortcut, void (Page::*slot)())
    {
        QAction* action = createAction(name, text, this, shortcut);
        connect(action, &QAction::triggered, static_cast<Page*>(this), slot);
        addAction(action);
        return action;
    }

private:
    Lesson m_lesson;
    LessonProgress& m_progress;
    QScrollArea* m_scrollArea;
    QVBoxLayout* m_headerLayout;
    QVBoxLayout* m_textLayout;
    QHBoxLayout* m_footerLayout;
    bool m_isScrolledToEnd = false;
};

} // namespace lockscope
