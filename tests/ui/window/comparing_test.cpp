#include "core/analysis/runs/lane_errors.h"
#include "core/edit/typed_equations.h"
#include "core/scene/json/scene_reader.h"
#include "core/scene/json/scene_writer.h"
#include "core/view/sheets/coefficient_table.h"
#include "tests/support/refusal.h"
#include "tests/support/source_files.h"
#include "tests/support/suite.h"
#include "tests/ui/editor/editor_driver.h"
#include "ui/export/data_file.h"
#include "ui/insight/step_inspector.h"
#include "ui/measured/data_preview.h"

#include <QPlainTextEdit>
#include <QTemporaryDir>

namespace impetus::test {

/// Equations, a student's results and game engines, in the window.
class ComparingTest : public QObject {
    Q_OBJECT

    /// Wherever the focus is.
    static void typeLine(WindowDriver& user, const QString& text) {
        ++user.actions;
        QTest::keyClicks(QApplication::focusWidget(), text);
        user.press(Qt::Key_Return);
    }

    static void addLane(WindowDriver& user, const QString& method) {
        user.click("Add a lane");
        user.choose(method);
        user.activate();
    }

    /// Euler's method on the lesson's y' = -3 y.
    QString eulerFile(int steps) const {
        QByteArray text = "t,y\n";
        for (int i = 0; i <= steps; ++i) {
            text += QByteArray::number(6.0 * i / steps, 'g', 17) + ',' +
                    QByteArray::number(std::pow(1 - 18.0 / steps, i), 'g', 17) + '\n';
        }
        QString path = m_folder.filePath(QString("mine-%1.csv").arg(steps));
        writeFile(path, text);
        return path;
    }

    QTemporaryDir m_folder;

private slots:
    void lotkaVolterraUnderThreeMethodsTakesTwelveActions() {
        EditorDriver user;
        user.menu({"File", "New equation"});
        user.activate();
        typeLine(user, "u' = u*(v - 2)");
        typeLine(user, "v' = v*(1 - u)");
        addLane(user, "Backward Euler");
        addLane(user, "Symplectic Euler");
        QVERIFY(user.actions <= 12);
        user.settle();
        QCOMPARE(user.results().lanes.size(), 3U);
        QVERIFY(user.parts().charts->isVisible() && !user.parts().editor.toolBar()->isVisible());
        VERIFY_MENTIONS(user.find("Equation 2, typeset").accessibleDescription(), "\\frac{dv}{dt}");
        // From (1, 1), a step of 0.1 takes u to 0.9 and leaves v.
        const std::vector<double> stepped = user.results().lanes[0].recording->frameAt(0.1).unknowns;
        VERIFY_NEAR(stepped[0], 0.9, 1e-15);
        VERIFY_NEAR(stepped[1], 1, 1e-15);
    }

    void aMistakeStaysInTheBoxAndANameBecomesAParameter() {
        EditorDriver user;
        user.press(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
        typeLine(user, "y' = -k*y");
        QCOMPARE(user.scene().unknowns[0].rate, "y*(1 - y/10)");
        user.click("Make k a parameter");
        QCOMPARE(user.scene().unknowns[0].rate, "-k*y");
        QCOMPARE(user.scene().sliders.back().path, "k");
        typeLine(user, "");
        typeLine(user, "z' = (");
        user.parts().stage->setFocus();
        QVERIFY(user.find<QPlainTextEdit>("Equations").toPlainText().contains("z' = ("));
        QCOMPARE(user.scene().unknowns.size(), 1U);
    }

    void whatWasTypedIsSavedWithoutEnter() {
        EditorDriver user;
        user.press(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
        QTest::keyClicks(QApplication::focusWidget(), "y' = -2*y");
        user.press(Qt::Key_S, Qt::ControlModifier);
        user.chooseFile(m_folder.filePath("decay.json"));
        VERIFY_MENTIONS(contentOf(m_folder.filePath("decay.json")).toStdString(), "-2*y");
    }

    void draggingTheStartMovesItInOneStep() {
        EditorDriver user("predator-prey");
        user.dragFrom({2, 2}, {1.5, 3});
        VERIFY_NEAR(user.scene().unknowns[0].start, 1.5, 0.02);
        VERIFY_NEAR(user.scene().unknowns[1].start, 3, 0.02);
        user.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!user.window.document().isModified());
    }

    void theInspectorWorksAStepOfAnEquation() {
        WindowDriver user("test-equation");
        user.menu({"Analyse", "Step inspector"});
        QTRY_VERIFY_WITH_TIMEOUT(user.find<StepInspector>({}).text().contains("-0.8"), 60'000);
    }

    void theInspectorGoesThroughAnEnginesIterations() {
        WindowDriver user("iterations");
        user.menu({"Analyse", "Step inspector"});
        QTRY_VERIFY_WITH_TIMEOUT(
            user.lookFor<QSlider>("Iteration") != nullptr && user.lookFor("Play the iterations") != nullptr, 60'000);
        auto& slider = user.find<QSlider>("Iteration");
        QCOMPARE(slider.accessibleDescription(), "Iteration 5 of 5");
        slider.setFocus();
        user.press(Qt::Key_Left);
        QCOMPARE(slider.accessibleDescription(), "Iteration 4 of 5");
        user.press(Qt::Key_Home);
        // Gravity has acted for a step, and nothing else yet.
        VERIFY_MENTIONS(user.find<StepInspector>({}).text(), "0.1962");
    }

    void anEngineIsALaneWithItsOwnSettings() {
        WindowDriver user("bounce");
        user.press(Qt::Key_F6);
        addLane(user, "XPBD");
        user.click(QString("Lane %1").arg(user.scene().lanes.size()));
        user.type("Substeps", "4");
        QCOMPARE(user.scene().lanes.back().engine.substeps, 4);
        QVERIFY(!user.lookFor("Warm start") && !user.lookFor("Jacobian scale"));
    }

    void droppedFilesBecomeALaneWithItsErrorAndOrder() {
        WindowDriver user("test-equation");
        user.dropAll({eulerFile(400), eulerFile(200), eulerFile(800)});
        WindowDriver::waitFor("the lane", [&] { return user.scene().lanes.size() == 4; });
        WindowDriver::waitFor("the study", [&] { return user.parts().charts->source().study != nullptr; });
        user.settle();
        QCOMPARE(user.results().lanes[3].label, "mine");
        VERIFY_NEAR(errorSamples(user.results().lanes[3], everyBody)[1].y, std::exp(-0.09) - 0.91, 1e-12);
        VERIFY_NEAR(user.parts().charts->source().study->curves.back().slope.value_or(0), 1, 0.05);
        QVERIFY(readScene(writeScene(user.scene())) == user.scene());
        Scene renamed = user.scene();
        VERIFY_MENTIONS(refusalOf([&] { setEquations(renamed, "z' = -z"); }), "Remove that lane first");
        Scene alone = user.scene();
        alone.lanes = {alone.lanes.back()};
        VERIFY_MENTIONS(refusalOf([&] { setEquations(alone, "z' = -z"); }), "Remove that lane first");
    }

    void oneFileMayBeMeasuredDataAfterAll() {
        WindowDriver user("test-equation");
        user.drop(eulerFile(50));
        WindowDriver::waitFor("the lane", [&] { return user.scene().lanes.size() == 4; });
        user.settle();
        user.click("No, it is measured data");
        user.dialog<DataPreview>();
        QCOMPARE(user.scene().lanes.size(), 3U);
    }

    void aBadFileIsNamedAndChangesNothing() {
        WindowDriver user("test-equation");
        const QString bad = m_folder.filePath("bad.csv");
        writeFile(bad, "t,y\n0,1\n0.1,oops\n");
        user.dropAll({eulerFile(50), bad});
        WindowDriver::waitFor("the refusal", [&] { return !user.message().isEmpty(); });
        VERIFY_MENTIONS(user.message(), "bad.csv|line 3");
        QVERIFY(!user.window.document().isModified());
    }

    void aHandOutShowsALanesOwnCoefficients() {
        const std::vector<Words> table =
            coefficientTable({.coefficients = Tableau{{{0, 0}, {2.0 / 3, 0}}, {0.25, 0.75}}});
        QCOMPARE(table[2], (Words{"c = 2/3", "2/3", "0"}));
        QCOMPARE(table[3], (Words{"weights b", "1/4", "3/4"}));
    }

    void theAnswerIsExportedAsData() {
        WindowDriver user("test-equation");
        QByteArray csv;
        writeData(
            user.results(), {DataKind::Answer}, [&](std::string_view text) { csv += text; }, {}, [](double) {});
        const QByteArrayList lines = csv.trimmed().split('\n');
        QCOMPARE(lines.size(), 12);
        VERIFY_NEAR(lines[2].trimmed().split(',').back().toDouble(), std::exp(-1.8), 1e-15);
    }
};

IMPETUS_SUITE(ComparingTest)

} // namespace impetus::test

#include "comparing_test.moc"
