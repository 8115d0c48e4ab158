#include "ui/lessons/LessonCatalog.h"

#include "core/base/Tr.h"
#include "ui/common/Banner.h"
#include "ui/common/Widgets.h"
#include "ui/lessons/LayoutButton.h"
#include "ui/lessons/LessonText.h"

#include <QBoxLayout>
#include <QRegularExpression>

namespace lockscope {

LessonCatalog::LessonCatalog()
{
    setObjectName("catalogue");
    setAccessibleName(Tr::tr("Lessons"));
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
}

void LessonCatalog::showCourses(const QList<Course>& courses, const LessonProgress& progress)
{
    constexpr int columnCount = 3;
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(24, 16, 24, 16);
    layout->setSpacing(14);
    layout->addWidget(
        createParagraphLabel(Tr::tr("Predict, run, and see why. Every step sends real commands to private "
                                    "servers, and never to your own."),
                             "muted"));
    if (!progress.errorMessage().isEmpty()) {
        auto* banner = new Banner(page);
        banner->showMessage(Banner::Tone::Warning, Tr::tr("Your progress is not being saved."),
                            progress.errorMessage());
        layout->addWidget(banner);
    }

    auto* rowLayout = new QHBoxLayout;
    rowLayout->setSpacing(24);
    layout->addLayout(rowLayout, 1);
    QList<QVBoxLayout*> columns;
    for (int i = 0; i < columnCount; ++i) {
        columns.append(new QVBoxLayout);

        rowLayout->addLayout(columns.last(), 1);
    }
    // Additional courses go in the last column, below the drills, which has free space.
    for (qsizetype i = 0; i < courses.size(); ++i)
        columns.value(i, columns.last())->addWidget(createColumn(courses[i], progress));

    auto* addButton = new QPushButton(Tr::tr("Add a directory of your own lessons…"));
    addButton->setObjectName("addFolder");
    setRole(addButton, "flat");
    connect(addButton, &QPushButton::clicked, this, &LessonCatalog::addDirectoryRequested);
    columns.last()->addWidget(addButton, 0, Qt::AlignLeft);
    for (QVBoxLayout* column : std::as_const(columns))
        column->addStretch();

    if (widget())
        takeWidget()->deleteLater(); // Deferred, because a button on the old page may have triggered this call.
    setWidget(page);
}

void LessonCatalog::focusLesson(const QString& id)
{
    if (auto* card = widget()->findChild<QPushButton*>(id))
        card->setFocus();
}

QWidget* LessonCatalog::createColumn(const Course& course, const LessonProgress& progress)
{
    auto* column = new QWidget;
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins({});
    auto* headingLayout = new QHBoxLayout;
    layout->addLayout(headingLayout);
    headingLayout->addWidget(createSectionLabel(course.title), 1);
    if (progress.directories().contains(course.directory)) {
        auto* removeButton = new QPushButton(Tr::tr("Remove from this list"));
        removeButton->setObjectName("removeFolder");
        setRole(removeButton, "flat");
        connect(removeButton, &QPushButton::clicked, this,
                [this, directory = course.directory] { emit removalRequested(directory); });
        headingLayout->addWidget(removeButton);
    }

    int lessonNumber = 0;
    for (const Lesson& lesson : course.lessons)
        layout->addWidget(createCard(lesson, ++lessonNumber, progress));
    for (const QString& errorMessage : course.errorMessages) {
        auto* banner = new Banner(column);
        banner->setObjectName("lessonProblem");
        banner->showMessage(Banner::Tone::Warning, Tr::tr("Fix this lesson, then reload."), errorMessage);
        layout->addWidget(banner);
    }
    return column;
}

QPushButton* LessonCatalog::createCard(const Lesson& lesson, int lessonNumber, const LessonProgress& progress)
{
    const qsizetype remainingPartCount = progress.listRemainingParts(lesson).size();
    const QString title = stripLessonMarkup(lesson.title);
    const bool wasAssisted = std::ranges::any_of(
        lesson.listExerciseParts(), [&](int part) { return progress.getAttempt(lesson, part).isAssisted; });
    const QString progressText =
        remainingPartCount > 0
            ? Tr::tr("%1 of %2").arg(lesson.getPartCount() - remainingPartCount).arg(lesson.getPartCount())
            : "✓ " + (wasAssisted ? Tr::tr("Done, with help") : Tr::tr("Done"));
    const auto* race = std::get_if<RaceLesson>(&lesson.content);
    const QString intro = stripLessonMarkup(lesson.intro);

    auto* card = new LayoutButton<QPushButton>;
    card->setObjectName(lesson.id);
    card->setAccessibleName(title + ", " + progressText);
    card->setAccessibleDescription(race ? QString() : intro);
    card->setAutoDefault(true); // Lets Enter activate the card.
    connect(card, &QPushButton::clicked, this, [this, id = lesson.id] { emit lessonSelected(id); });

    QLabel* titleLabel = createPlainLabel(QString::number(lessonNumber) + ".  " + title, "strong");
    // A race's fix is shown only after the broken variant has been run. Its intro is never shown, because it would
    // reveal the previous lesson's fix.
    const QString fixText =
        race && progress.isCompleted(lesson, 0) ? Tr::tr("Fix: %1").arg(stripLessonMarkup(race->fix)) : QString();
    const QString summary = race ? fixText : intro.section(QRegularExpression(R"((?<=\.) )"), 0, 0);
    titleLabel->setWordWrap(true);
    auto* grid = new QGridLayout(card);
    grid->setContentsMargins(12, 6, 12, 6);
    grid->setVerticalSpacing(1);
    grid->setColumnStretch(0, 1);
    grid->addWidget(titleLabel, 0, 0);
    grid->addWidget(createPlainLabel(progressText, remainingPartCount == 0 ? "good" : "muted"), 0, 1);
    if (!summary.isEmpty()) {
        QLabel* label = createPlainLabel(summary, "muted");
        label->setWordWrap(true);
        grid->addWidget(label, 1, 0, 1, 2);
    }

    return card;
}

} // namespace lockscope
