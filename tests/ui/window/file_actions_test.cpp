#include "tests/support/window_driver.h"
#include "ui/document/recovery.h"
#include "ui/files/scene_file.h"

namespace impetus::test {

class FileActionsTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    QString ownCopy(const QString& name) {
        saveScene(loadScene("drag"), m_folder.filePath(name));
        return m_folder.filePath(name);
    }

    static void drop(WindowDriver& user, const QString& path) {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(path)});
        QWidget* stage = user.parts().stage->viewport();
        QDragEnterEvent enter({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(stage, &enter);
        QVERIFY(enter.isAccepted());
        QDropEvent dropped({50, 50}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(stage, &dropped);
    }

private slots:
    void savingALessonMakesACopyThatIsRecent() {
        const QString path = m_folder.filePath("Übung & Co.json");
        WindowDriver user("drag");
        user.type("Drag β", "2");
        const Scene edited = user.scene();
        user.press(Qt::Key_S, Qt::ControlModifier);
        user.chooseFile(path.chopped(5));
        QVERIFY(loadScene(path) == edited);
        QVERIFY(user.window.windowTitle().contains("Übung & Co"));

        user.menu({"File", "New"});
        QVERIFY(user.scene().bodies.empty());
        QVERIFY(user.parts().editor.isActive());
        user.menu({"File", "Open recent", "Übung"});
        QVERIFY(user.scene() == edited);
        QVERIFY(!user.parts().editor.isActive());
    }

    void opensByDialogAndByDrop() {
        WindowDriver user("orbit");
        const QString first = ownCopy("first.json");
        user.press(Qt::Key_O, Qt::ControlModifier);
        user.chooseFile(first);
        QCOMPARE(user.window.document().filePath(), first);
        drop(user, ownCopy("second.json"));
        QCOMPARE(user.window.document().filePath(), m_folder.filePath("second.json"));
    }

    void aBadFileLeavesTheSceneAsItWas() {
        WindowDriver user(ownCopy("good.json"));
        user.type("Drag β", "2");
        const Scene before = user.scene();
        safeWrite(m_folder.filePath("bad.json"), "{\"format\": 1,\n\"duration\": five}");
        for (const QString& name : QStringList{"bad.json", "missing.json"}) {
            drop(user, m_folder.filePath(name));
            QVERIFY2(user.message().contains(name), qPrintable(user.message()));
            QVERIFY(user.scene() == before);
            QVERIFY(user.lookFor<QDialog>({}) == nullptr);
        }
        user.click("Close the message");
        QVERIFY(user.message().isEmpty());
    }

    void unsavedWorkIsAskedAbout() {
        const QString path = ownCopy("work.json");
        WindowDriver user(path);
        user.type("Drag β", "2");
        const Scene edited = user.scene();
        QVERIFY(user.window.isWindowModified());
        QVERIFY(!user.window.close());
        user.answer(QMessageBox::Cancel);
        QVERIFY(user.window.isVisible());

        user.window.open(path);
        user.answer(QMessageBox::Save);
        QVERIFY(user.scene() == edited);
        QVERIFY(loadScene(path) == edited);

        user.type("Drag β", "3");
        user.press(Qt::Key_Q, Qt::ControlModifier);
        user.answer(QMessageBox::Discard);
        QVERIFY(!user.window.isVisible());
        QVERIFY(loadScene(path) == edited);
    }

    void aFailedSaveSaysSoAndKeepsTheWindowOpen() {
        QVERIFY(QDir(m_folder.path()).mkdir("stick"));
        WindowDriver user(ownCopy("stick/work.json"));
        user.type("Drag β", "2");
        QVERIFY(QDir(m_folder.filePath("stick")).removeRecursively());
        user.window.close();
        user.answer(QMessageBox::Save);
        QVERIFY(user.window.isVisible());
        QVERIFY(user.message().contains("work.json"));
        QVERIFY(user.window.isWindowModified());
    }

    void workLeftBehindIsOffered() {
        const QDir copies(Recovery::folder());
        QMap<QString, QByteArray> left;
        Scene edited;
        {
            WindowDriver user(ownCopy("lost.json"));
            user.type("Drag β", "2");
            edited = user.scene();
            WindowDriver::waitFor("a copy", [&] { return !QDir(copies.path()).entryList({"*.json"}).isEmpty(); });
            for (const QFileInfo& info : QDir(copies.path()).entryInfoList({"*.json"})) {
                QFile file(info.filePath());
                QVERIFY(file.open(QIODevice::ReadOnly));
                left[info.filePath()] = file.readAll();
            }
        }
        // As a killed program would have left them.
        for (auto copy = left.cbegin(); copy != left.cend(); ++copy) {
            safeWrite(copy.key(), copy.value());
        }
        WindowDriver user("orbit");
        QVERIFY(user.parts().offers->text().contains("lost"));
        user.click("Restore it");
        QVERIFY(user.scene() == edited);
        QVERIFY(user.window.isWindowModified());
    }
};

IMPETUS_SUITE(FileActionsTest)

} // namespace impetus::test

#include "file_actions_test.moc"
