#include "core/integrators/catalogue.h"
#include "core/io/scene_reader.h"
#include "core/io/scene_writer.h"
#include "tests/support/window_driver.h"
#include "ui/insight/tableau_grid.h"

namespace impetus::test {

class TableauEditorTest : public QObject {
    Q_OBJECT

    static void typeInto(WindowDriver& user, int row, int column, const QString& text) {
        auto& grid = user.find<TableauGrid>("Butcher tableau");
        user.click(*grid.viewport(), grid.visualItemRect(grid.item(row, column)).center());
        QTest::keyClicks(&grid, text.left(1));
        user.type(*qobject_cast<QLineEdit*>(QApplication::focusWidget()), text);
        user.settle();
    }

    static void startFrom(WindowDriver& user, const QString& method) {
        user.menu({"Analyse", "Own method"});
        user.click(user.find<QComboBox>("Start from"));
        user.choose(method);
    }

    static QString verdict(WindowDriver& user) { return user.find<QLabel>("Kind and order").text(); }

private slots:
    void ralstonsMethodIsTypedInAndSaved() {
        WindowDriver user("drag");
        const std::size_t lanes = user.scene().lanes.size();
        startFrom(user, "Heun");
        QCOMPARE(user.scene().lanes.size(), lanes + 1);
        QCOMPARE(verdict(user), "Explicit, order 2");

        typeInto(user, 1, 1, "2/3");
        QCOMPARE(verdict(user), "Explicit, order 1");
        typeInto(user, 2, 1, "0,25");
        QVERIFY(user.lookFor<QLabel>("The weights add up to 0.75"));
        QCOMPARE(user.results().lanes.back().recording->endTime(), user.scene().duration);
        typeInto(user, 2, 2, "3/4");
        QCOMPARE(verdict(user), "Explicit, order 2");
        QVERIFY(!user.lookFor<QLabel>("The weights"));
        QVERIFY(user.find<QTextBrowser>("Order conditions").toPlainText().contains("✓ Σ b c² = 1/3"));

        QCOMPARE(user.scene().lanes.size(), lanes + 1);
        QVERIFY(readScene(writeScene(user.scene())).lanes.back().tableau ==
                Tableau({{{0, 0}, {2.0 / 3, 0}}, {0.25, 0.75}}));
        typeInto(user, 0, 1, "1/2");
        QVERIFY(verdict(user).startsWith("Implicit"));
        user.window.document().undoStack()->undo();
        QCOMPARE(verdict(user), "Explicit, order 2");
    }

    void aWordIsRefusedInPlace() {
        WindowDriver user("drag");
        startFrom(user, "Gauss 4");
        const Scene before = user.scene();
        typeInto(user, 0, 1, "half");
        QVERIFY(user.scene() == before);
        QCOMPARE(user.find<TableauGrid>("Butcher").item(0, 1)->text(), "1/4");
        QVERIFY(std::ranges::any_of(user.window.findChildren<QLabel*>(),
                                    [](QLabel* l) { return l->isVisible() && l->text().contains("half"); }));
    }

    void stagesAreAddedWithoutChangingTheMethod() {
        WindowDriver user("drag");
        startFrom(user, "Radau 5");
        user.find<QSpinBox>("Stages").setFocus();
        for (int i = 0; i < 7; ++i) {
            user.press(Qt::Key_Up);
        }
        QCOMPARE(user.scene().lanes.back().tableau->b.size(), 8U);
        QCOMPARE(verdict(user), "Implicit, order 5 or more");
        QCOMPARE(user.window.size(), QSize(1280, 720));
    }

    void aLessonsOwnLaneIsTheOneEdited() {
        WindowDriver user("own-method");
        const std::size_t lanes = user.scene().lanes.size();
        startFrom(user, "Trapezoidal");
        QCOMPARE(user.scene().lanes.size(), lanes);
        QCOMPARE(std::ranges::count(user.scene().lanes, findMethod("trapezoidal")->tableau, &Lane::tableau), 1);
    }

    void aNinthLaneIsRefused() {
        WindowDriver user("drag");
        Scene full = user.scene();
        full.lanes.resize(8);
        QVERIFY(!user.window.document().apply(full, {}));
        startFrom(user, "Heun");
        QVERIFY(user.scene() == full);
        QCOMPARE(verdict(user), "Explicit, order 2");
    }
};

IMPETUS_SUITE(TableauEditorTest)

} // namespace impetus::test

#include "tableau_editor_test.moc"
