#include "tests/ui/editor/editor_driver.h"
#include "ui/document/recovery.h"
#include "ui/files/safe_write.h"

namespace impetus::test {

class RecoveryTest : public QObject {
    Q_OBJECT

    static constexpr auto sharedHome = "IMPETUS_TEST_DATA_HOME";

    static qsizetype copies() { return QDir(Recovery::folder()).entryList({"*.json"}).size(); }

    /// Another running program that has drawn a ball and not saved it.
    static void startOther(QProcess& other) {
        const qsizetype before = copies();
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(sharedHome, qEnvironmentVariable("XDG_DATA_HOME"));
        // It will be killed before it can remove its own temporary folder.
        environment.insert("TMPDIR", qEnvironmentVariable("XDG_DATA_HOME"));
        other.setProcessEnvironment(environment);
        other.start(QCoreApplication::applicationFilePath(), {"recovery_test"});
        WindowDriver::waitFor("the other program's copy", [&] { return copies() > before; });
    }

    static void leaveWorkBehind() {
        QProcess other;
        startOther(other);
        other.kill();
        other.waitForFinished();
    }

private slots:
    /// In the other program, this draws and then waits to be killed.
    void initTestCase() {
        if (qEnvironmentVariableIsSet(sharedHome)) {
            qputenv("XDG_DATA_HOME", qgetenv(sharedHome));
            EditorDriver user;
            user.draw("Disc", {1, 2});
            QTest::qWait(120'000);
        }
    }

    void init() { QDir(Recovery::folder()).removeRecursively(); }

    void workIsOfferedAfterAKillButNotBefore() {
        QProcess other;
        startOther(other);
        QVERIFY(!EditorDriver().lookFor<QAbstractButton>("Restore"));
        other.kill();
        QVERIFY(other.waitForFinished());
        // Ignoring the offer keeps the work.
        QVERIFY(EditorDriver().lookFor<QAbstractButton>("Restore"));
        {
            EditorDriver user("drag");
            Document second;
            QVERIFY(!Recovery(second).offered());
            user.click("Restore");
            QVERIFY(user.body("ball").position == (Vec2{1, 2}));
            QVERIFY(user.window.document().hasUnsavedWork());
            QCOMPARE(copies(), 1);
        }
        QCOMPARE(QDir(Recovery::folder()).entryList(QDir::Files), QStringList());
    }

    void discardedWorkIsGone() {
        leaveWorkBehind();
        EditorDriver user;
        user.click("Discard");
        QCOMPARE(copies(), 0);
        QVERIFY(user.scene().bodies.empty());
    }

    void savingRemovesTheCopy() {
        const QTemporaryDir folder;
        EditorDriver user;
        user.draw("Disc", {0, 0});
        user.waitFor("a copy", [] { return copies() == 1; });
        QVERIFY(!user.window.document().saveAs(folder.filePath("ball.json")));
        QTRY_COMPARE_WITH_TIMEOUT(copies(), 0, 60'000);
    }

    void aDamagedCopyIsNamedAndSetAside() {
        QDir().mkpath(Recovery::folder());
        safeWrite(Recovery::folder() + "/torn.json", R"({"name": "Torn", "scene")");
        EditorDriver user("drag");
        user.click("Restore");
        QVERIFY(user.message().contains("torn.json.damaged"));
        QCOMPARE(user.window.document().lessonId(), "drag");
        QCOMPARE(copies(), 0);
    }

    void aFolderThatCannotBeWrittenIsReported() {
        QDir().mkpath(QFileInfo(Recovery::folder()).path());
        safeWrite(Recovery::folder(), "a file is in the way");
        EditorDriver user;
        user.draw("Disc", {0, 0});
        QTRY_VERIFY_WITH_TIMEOUT(user.message().contains("would not survive"), 60'000);
        QFile::remove(Recovery::folder());
    }
};

IMPETUS_SUITE(RecoveryTest)

} // namespace impetus::test

#include "recovery_test.moc"
