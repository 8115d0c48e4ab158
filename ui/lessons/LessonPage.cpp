#include "ui/lessons/LessonPage.h"

#include "core/base/Tr.h"
#include "ui/common/LayoutPersistence.h"
#include "ui/common/Widgets.h"
#include "ui/lessons/LessonText.h"

#include <QScrollArea>
#include <QScrollBar>

namespace lockscope {

LessonPage::LessonPage(Lesson lesson, LessonProgress& progress)
    : m_lesson(std::move(lesson))
    , m_progress(progress)
    , m_scrollArea(createScrollArea())
    , m_headerLayout(new QVBoxLayout)
    , m_textLayout(new QVBoxLayout)
    , m_footerLayout(new QHBoxLayout)
{
    QAction* closeAction =
        addMenuAction("allLessons", Tr::tr("&All lessons"), Qt::CTRL | Qt::Key_W, &LessonPage::closeRequested);
    auto* titleLabel = new LessonLabel("lessonTitle", m_lesson.title);
    setRole(titleLabel, "strong");

    auto* headingLayout = new QHBoxLayout;

    headingLayout->addWidget(titleLabel, 1);
    headingLayout->addWidget(createActionButton(closeAction, "flat"), 0, Qt::AlignTop);
    m_headerLayout->setContentsMargins(14, 10, 8, 4);
    m_headerLayout->addLayout(headingLayout);

    auto* textColumn = new QWidget;
    textColumn->setSizePolicy(QSizePolicy::Ignored,
                              QSizePolicy::Preferred); // A long unbreakable word must not widen the column.
    textColumn->setLayout(m_textLayout);
    m_textLayout->setContentsMargins(14, 4, 14, 8);
    m_textLayout->setSpacing(10);
    m_textLayout->addStretch();
    m_scrollArea->setWidget(textColumn);
    m_scrollArea->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scrollArea->setAccessibleName(Tr::tr("Lesson text"));
    connect(m_scrollArea->verticalScrollBar(), &QScrollBar::rangeChanged, this,
            [this] { scrollTextColumn(m_isScrolledToEnd); });
    m_footerLayout->setContentsMargins(14, 6, 14, 10);
    m_footerLayout->setSpacing(8);

    auto* sidePanel = new QWidget;
    sidePanel->setMinimumWidth(320);
    auto* columnLayout = new QVBoxLayout(sidePanel);
    columnLayout->setContentsMargins({});
    columnLayout->setSpacing(0);
    columnLayout->addLayout(m_headerLayout);
    columnLayout->addWidget(m_scrollArea, 1);
    columnLayout->addLayout(m_footerLayout);
    addWidget(sidePanel);
    setChildrenCollapsible(false);
    setFocusProxy(m_scrollArea);
}

void LessonPage::scrollTextColumn(bool shouldScrollToEnd)
{
    m_isScrolledToEnd = shouldScrollToEnd;
    m_scrollArea->verticalScrollBar()->setValue(shouldScrollToEnd ? m_scrollArea->verticalScrollBar()->maximum() : 0);
}

void LessonPage::setWorkArea(QWidget* workArea, const QString& name, int textColumnWidth)
{
    addWidget(workArea);
    setStretchFactor(1, 1);
    setSizes({textColumnWidth, 1280 - textColumnWidth});
    persistLayout(this, name);
}

QString LessonPage::formatSolvedMessage(int partIndex) const
{
    return m_progress.getAttempt(m_lesson, partIndex).isAssisted ? Tr::tr("Solved, with the solution's help")
                                                                 : Tr::tr("Solved");
}

} // namespace lockscope
