#pragma once

#include <QStringList>

#include <vector>

namespace impetus::ui {

struct Lesson {
    /// The file's name without its ending.
    QString id;
    /// For loadScene().
    QString path;
    QString title;
    QString topic;
    QString question;
    /// Why a file in a teacher's folder does not open; empty if it does.
    QString problem;
    QString keywords;
    /// Empty unless it is shipped.
    QString course;
};

struct Course {
    QString name;
    /// In teaching order, with those of one topic together.
    QStringList ids;
};
std::vector<Course> shippedCourses();

/// What the first start opens.
inline constexpr auto openingLesson = "drag";
/// The lesson or the file that was last open, or else that lesson.
QString lastOpenedPath();
void setLastOpenedPath(const QString& path);

/// Those of each course in turn. Only for the GUI thread.
const std::vector<Lesson>& shippedLessons();
/// Their ids alone, which takes no reading of the lessons.
QStringList shippedIds();
QString shippedPath(const QString& id);
/// Whether the path is that of a shipped lesson, which cannot be written to.
bool isShipped(const QString& path);

/// The scene files in a folder, by name, with 2 before 10.
QStringList scenePathsIn(const QString& folder);
/// The same as lessons. It reads them all, so a large folder is best listed off the GUI thread.
std::vector<Lesson> lessonsIn(const QString& folder);

/// Where the teacher keeps their own lessons: Documents/Impetus until they choose another. It may not exist.
QString ownLessonFolder();
void setOwnLessonFolder(const QString& folder);

} // namespace impetus::ui
