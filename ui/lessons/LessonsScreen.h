#pragma once

#include "core/base/CancellableTask.h"
#include "core/lessons/Course.h"
#include "core/lessons/LessonProgress.h"
#include "ui/common/Screen.h"

class QStackedLayout;

namespace lockscope {

class LessonCatalog;
class LessonPage;
class Session;
class TestPanel;

/// Shows the lesson catalog or the open lesson. A lesson's servers run only while it is open.
class LessonsScreen : public Screen {
    Q_OBJECT

public:
    explicit LessonsScreen(Session& session, QWidget* parent = nullptr);

    bool usesConnection() const override { return false; }
    ~LessonsScreen() override;

    /// `id` is the lesson's directory. An unknown `id` shows the catalog.
    void openLesson(const QString& id);
    /// Empty while the catalog is shown.
    const QString& openLessonId() const { return m_openLessonId; }
    /// Adds the course in `directory` to the catalog and persists the addition.
    void addCourseDirectory(const QString& directory);
    /// Grades the learners' answer files in `directory`.
    void gradeDirectory(const QString& directory);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QList<Lesson> getLessons() const;
    LessonPage* createPage(const Lesson& lesson);
    void openNextLesson();
    void reload();
    void promptForCourseDirectory();
    void removeCourseDirectory(const QString& directory);
    void checkCustomLessons();
    void saveAnswers();
    void confirmProgressReset();
    void updateFromProgress();

    Session& m_session;
    LessonProgress m_progress;
    QList<Course> m_courses; ///< Loaded when the screen is first shown.
    QStackedLayout* m_stackLayout;
    LessonCatalog* m_catalog;
    TestPanel* m_testPanel;
    CancellableTask m_checkTask;
    std::unique_ptr<LessonPage> m_page;
    QString m_openLessonId;
};

} // namespace lockscope
