#include "tests/support/refusal.h"
#include "tests/support/source_files.h"
#include "tests/support/suite.h"
#include "ui/files/lessons.h"
#include "ui/files/scene_file.h"

#include <QDir>
#include <QStringEncoder>
#include <QTemporaryDir>

namespace impetus::test {

class SceneFileTest : public QObject {
    Q_OBJECT

private slots:
    void savesAndOpensUnderAnyName() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("Año 2 – “pêndulo” 100%1.json");
        saveScene(everyKeyScene(), path);
        QVERIFY(loadScene(path) == everyKeyScene());
    }

    void readsEachMarkedEncoding() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("scene.json");
        const QString text = QString::fromUtf8(contentOf(sourcePath("tests/fixtures/every_key.json")));
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
            QVERIFY(writeFile(path, QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text)));
            QVERIFY(loadScene(path) == everyKeyScene());
        }
        QVERIFY(writeFile(path, text.toLatin1()));
        VERIFY_MENTIONS(refusalOf([&] { loadScene(path); }), "scene.json|line 8|UTF-8");
    }

    void saysWhyThereIsNothingToOpen() {
        VERIFY_MENTIONS(refusalOf([] { loadScene("pendulim"); }), "pendulim|mean \"pendulum\"");
        VERIFY_MENTIONS(refusalOf([] { loadScene(QDir::tempPath()); }), "folder");
    }

    void aWriteThatStopsLeavesTheOldFileAndNoOther() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("old.txt");
        safeWrite(path, "old");
        QVERIFY(!safeWrite(path, [](QIODevice& file) { return file.write("new") < 0; }));
        const auto failing = [](QIODevice& file) -> bool {
            file.write("new");
            throw InputError("stopped");
        };
        QCOMPARE(refusalOf([&] { safeWrite(path, failing); }), "stopped");
        QCOMPARE(contentOf(path), "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"old.txt"});
    }

    void aWriteThatFailsNamesTheFile() {
        const QTemporaryDir folder;
        for (const QString& path : {folder.filePath("absent/scene.json"), folder.path(), shippedPath("drag")}) {
            VERIFY_MENTIONS(refusalOf<WriteError>([&] { saveScene(everyKeyScene(), path); }), path);
        }
    }

    void everyLessonIsListedOnceAndByTopic() {
        QStringList files;
        QStringList topics;
        for (const Lesson& lesson : shippedLessons()) {
            QCOMPARE(lesson.problem, QString());
            QVERIFY(isShipped(lesson.path) && loadScene(lesson.id.toUpper()).title == lesson.title.toStdString());
            files << lesson.id + ".json";
            if (topics.isEmpty() || topics.last() != lesson.topic) {
                topics << lesson.topic;
            }
        }
        QCOMPARE(shippedCourses().at(1).ids.first(), openingLesson);
        QCOMPARE(topics.removeDuplicates(), 0);
        QStringList present = QDir(sourcePath("resources/lessons")).entryList({"*.json"});
        files.sort();
        present.sort();
        QCOMPARE(files, present);
    }

    void aTeachersFolderListsBrokenFilesToo() {
        const QTemporaryDir folder;
        saveScene(everyKeyScene(), folder.filePath("a.json"));
        QVERIFY(writeFile(folder.filePath("B.JSON"), "{") && writeFile(folder.filePath("c.txt"), ""));
        setOwnLessonFolder(folder.path());
        const std::vector<Lesson> lessons = lessonsIn(ownLessonFolder());
        QCOMPARE(lessons.size(), std::size_t{2});
        QCOMPARE(lessons[0].title, "Every key");
        QCOMPARE(lessons[1].title, "B");
        VERIFY_MENTIONS(lessons[1].problem, "line 1");
    }

    void aCourseRunsInTheOrderOfItsNumbers() {
        const QTemporaryDir folder;
        QStringList paths;
        for (const char* name : {"1 b.json", "2 a.json", "10 a.json", "week 9.json", "Week 11.json"}) {
            paths << folder.filePath(name);
            QVERIFY(writeFile(paths.back(), "{"));
        }
        QCOMPARE(scenePathsIn(folder.path()), paths);
    }
};

IMPETUS_SUITE(SceneFileTest)

} // namespace impetus::test

#include "scene_file_test.moc"
