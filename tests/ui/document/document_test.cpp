#include "core/edit/items.h"
#include "tests/support/suite.h"
#include "ui/document/document.h"
#include "ui/files/scene_file.h"

#include <QSignalSpy>
#include <QTemporaryDir>

namespace impetus::test {

class DocumentTest : public QObject {
    Q_OBJECT

    static Refusal set(Document& document, std::string_view path, double value, const QString& mergeKey = {}) {
        Scene scene = document.scene();
        setPath(scene, path, value);
        return document.apply(scene, "Set", mergeKey);
    }

    static void addBody(Document& document) {
        Scene scene = document.scene();
        addItem(scene, Body{.name = "dot"});
        QVERIFY(!document.apply(scene, "Add"));
    }

private slots:
    void aRefusedEditChangesNothing() {
        Document document;
        addBody(document);
        const Scene before = document.scene();
        const QSignalSpy changed(&document, &Document::sceneChanged);
        QVERIFY(set(document, "dot.mass", -1).value_or("").contains("dot.mass is -1"));
        QVERIFY(!document.apply(before, "Nothing"));
        QVERIFY(document.scene() == before);
        QCOMPARE(changed.count(), 0);
        QCOMPARE(document.undoStack()->count(), 1);
    }

    void aDragIsOneStep() {
        Document document;
        for (const double duration : {6, 7, 8}) {
            set(document, "duration", duration, "drag");
        }
        document.endMerge();
        set(document, "duration", 9, "drag");
        QCOMPARE(document.undoStack()->count(), 2);
        document.undoStack()->undo();
        QCOMPARE(document.scene().duration, 8.0);
        set(document, "duration", 10, "drag");
        QCOMPARE(document.undoStack()->count(), 2);
        document.undoStack()->setIndex(0);
        QVERIFY(document.scene() == Document().scene());
        QVERIFY(!document.isModified());
    }

    void aDragThroughItsStartDoesNotSwallowTheStepBefore() {
        Document document;
        addBody(document);
        for (const double duration : {6, 5, 4}) {
            set(document, "duration", duration, "drag");
        }
        QCOMPARE(document.undoStack()->count(), 2);
        document.takeBack("drag");
        document.takeBack("drag");
        QCOMPARE(document.undoStack()->count(), 1);
        QCOMPARE(document.scene().duration, 5.0);
        QCOMPARE(document.scene().bodies.size(), 1U);
    }

    void historyIsBounded() {
        Scene large = Document().scene();
        large.bodies.resize(20'000);
        Document document;
        for (std::size_t i = 0; i < large.bodies.size(); ++i) {
            large.bodies[i].name = std::to_string(i);
        }
        document.open(large, Document::Origin::Blank, {});
        const std::size_t fit = Document::historyBytes / (large.bodies.size() * sizeof(Body));
        for (std::size_t step = 1; step <= fit + 2; ++step) {
            QVERIFY(!set(document, "duration", double(step) + 5));
        }
        const int kept = document.undoStack()->count();
        QVERIFY(kept >= int(fit / 2) && kept <= int(fit));
        document.undoStack()->setIndex(0);
        QCOMPARE(document.scene().duration, double(fit + 7 - kept));
        document.undoStack()->setIndex(kept);
        QCOMPARE(document.scene().duration, double(fit + 7));
    }

    void playingWithALessonIsNotWorkButBuildingOnItMakesACopy() {
        Document document;
        QVERIFY(!document.openFile("drag"));
        const QString title = document.displayName();
        set(document, "dt", 0.123);
        QVERIFY(document.isModified());
        QVERIFY(!document.hasUnsavedWork());
        QCOMPARE(document.displayName(), title);

        addBody(document);
        QVERIFY(document.hasUnsavedWork());
        QCOMPARE(document.displayName(), "Copy of " + title);
        QCOMPARE(document.filePath(), "");

        const QTemporaryDir folder;
        QVERIFY(!document.saveAs(folder.filePath("ma leçon.json")));
        QVERIFY(!document.isModified());
        QCOMPARE(document.displayName(), "ma leçon.json");
        QVERIFY(loadScene(document.filePath()) == document.scene());
        set(document, "dt", 0.2);
        QVERIFY(document.hasUnsavedWork());
        QVERIFY(!document.hasBuiltWork());
    }

    void aFailedOpenOrSaveLosesNothing() {
        const QTemporaryDir folder;
        safeWrite(folder.filePath("bad.json"), "{");
        Document document;
        addBody(document);
        QVERIFY(document.openFile(folder.filePath("bad.json")).value_or("").contains("bad.json"));
        QVERIFY(document.openFile("no-such-lesson"));
        QVERIFY(document.saveAs(folder.filePath("bad.json/scene.json")).value_or("").contains("scene.json"));
        QVERIFY(document.hasUnsavedWork());
        QVERIFY(document.undoStack()->canUndo());
        QCOMPARE(document.origin(), Document::Origin::Blank);
    }
};

IMPETUS_SUITE(DocumentTest)

} // namespace impetus::test

#include "document_test.moc"
