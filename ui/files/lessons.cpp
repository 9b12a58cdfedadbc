#include "ui/files/lessons.h"

#include "ui/files/languages.h"
#include "ui/files/scene_file.h"
#include "ui/theme/plain_text.h"

#include <QCollator>
#include <QDir>
#include <QSettings>
#include <QStandardPaths>

#include <algorithm>
#include <map>

namespace impetus::ui {
namespace {

constexpr auto lastOpenedSetting = "lastOpened";
constexpr auto folderSetting = "ownLessonFolder";

Lesson lessonAt(const QString& path) {
    const QString id = QFileInfo(path).completeBaseName();
    Lesson lesson{.id = id, .path = path, .title = id};
    try {
        const Scene scene = loadScene(path);
        lesson.title = scene.title.empty() ? id : QString::fromStdString(scene.title);
        lesson.topic = QString::fromStdString(scene.topic);
        lesson.keywords = QString::fromStdString(scene.keywords);
        lesson.question = QString::fromStdString(scene.question);
    } catch (const InputError& error) {
        lesson.problem = QString::fromUtf8(error.what());
    }
    return lesson;
}

} // namespace

std::vector<Course> shippedCourses() {
    const auto idsIn = [](const QString& path) {
        QFile list(path);
        return list.open(QIODevice::ReadOnly) ? QString::fromUtf8(list.readAll()).simplified().split(' ')
                                              : QStringList();
    };
    return {{qSay("Physics"), idsIn(":/lessons/physics.txt")},
            {qSay("Numerical methods"), idsIn(":/lessons/numerical-methods.txt")}};
}

QString lastOpenedPath() {
    const QString last = QSettings().value(lastOpenedSetting).toString();
    return !last.isEmpty() && lessonAt(last).problem.isEmpty() ? last : shippedPath(openingLesson);
}

void setLastOpenedPath(const QString& path) {
    QSettings().setValue(lastOpenedSetting, path);
}

QStringList shippedIds() {
    QStringList ids;
    for (const Course& course : shippedCourses()) {
        ids << course.ids;
    }
    return ids;
}

QString shippedPath(const QString& id) {
    return ":/lessons/" + id + ".json";
}

bool isShipped(const QString& path) {
    return path.startsWith(":/lessons/");
}

const std::vector<Lesson>& shippedLessons() {
    static std::map<QString, std::vector<Lesson>> byLanguage;
    const auto [lessons, isNew] = byLanguage.try_emplace(presentLanguage());
    for (const Course& course : isNew ? shippedCourses() : std::vector<Course>()) {
        for (const QString& id : course.ids) {
            lessons->second.emplace_back(lessonAt(shippedPath(id))).course = course.name;
        }
    }
    return lessons->second;
}

QStringList scenePathsIn(const QString& folder) {
    QStringList paths;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.json"}, QDir::Files)) {
        paths << file.absoluteFilePath();
    }
    // A named locale, since the "C" one ignores the numeric mode.
    QCollator collator{QLocale(QLocale::English)};
    collator.setNumericMode(true);
    std::ranges::stable_sort(paths, collator);
    return paths;
}

std::vector<Lesson> lessonsIn(const QString& folder) {
    std::vector<Lesson> lessons;
    std::ranges::transform(scenePathsIn(folder), std::back_inserter(lessons), lessonAt);
    return lessons;
}

QString ownLessonFolder() {
    const QString documents = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
    return QSettings().value(folderSetting, documents + "/Impetus").toString();
}

void setOwnLessonFolder(const QString& folder) {
    QSettings().setValue(folderSetting, folder);
}

} // namespace impetus::ui
