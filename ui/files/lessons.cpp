#include "ui/files/lessons.h"

#include "ui/files/scene_file.h"

#include <QDir>
#include <QSettings>
#include <QStandardPaths>

namespace impetus {
namespace {

constexpr auto folderSetting = "ownLessonFolder";

Lesson lessonAt(const QString& path) {
    const QString id = QFileInfo(path).completeBaseName();
    Lesson lesson{.id = id, .path = path, .title = id};
    try {
        const Scene scene = loadScene(path);
        lesson.title = scene.title.empty() ? id : QString::fromStdString(scene.title);
        lesson.topic = QString::fromStdString(scene.topic);
        lesson.question = QString::fromStdString(scene.question);
    } catch (const InputError& error) {
        lesson.problem = QString::fromUtf8(error.what());
    }
    return lesson;
}

} // namespace

QStringList shippedIds() {
    QFile order(":/lessons/order.txt");
    return order.open(QIODevice::ReadOnly) ? QString::fromUtf8(order.readAll()).simplified().split(' ') : QStringList();
}

QString shippedPath(const QString& id) {
    return ":/lessons/" + id + ".json";
}

bool isShipped(const QString& path) {
    return path.startsWith(":/lessons/");
}

const std::vector<Lesson>& shippedLessons() {
    static const std::vector<Lesson> lessons = [] {
        std::vector<Lesson> all;
        for (const QString& id : shippedIds()) {
            all.push_back(lessonAt(shippedPath(id)));
        }
        return all;
    }();
    return lessons;
}

std::vector<Lesson> lessonsIn(const QString& folder) {
    std::vector<Lesson> lessons;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.json"}, QDir::Files, QDir::Name | QDir::IgnoreCase)) {
        lessons.push_back(lessonAt(file.absoluteFilePath()));
    }
    return lessons;
}

QString ownLessonFolder() {
    const QString documents = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
    return QSettings().value(folderSetting, documents + "/Impetus").toString();
}

void setOwnLessonFolder(const QString& folder) {
    QSettings().setValue(folderSetting, folder);
}

} // namespace impetus
