#include "core/scene/schema/variants.h"
#include "tests/support/source_files.h"
#include "tests/ui/editor/editor_driver.h"
#include "ui/forms/captions.h"
#include "ui/forms/form.h"

#include <numbers>
#include <set>

namespace impetus::test {

class InspectorTest : public QObject {
    Q_OBJECT

    static void clickField(EditorDriver& user, const QString& name) {
        QAbstractButton& button = *user.field<QAbstractButton>(name);
        user.click(button, QPoint(8, button.height() / 2));
    }

    static constexpr std::array inspectedParts{Part::Scene,   Part::View,      Part::Unknown, Part::Body,   Part::Force,
                                               Part::Joint,   Part::Parameter, Part::Lane,    Part::Slider, Part::Input,
                                               Part::Readout, Part::Task,      Part::Chart,   Part::Figure};

    static void inspectEachItem(const QString& path, std::set<const Parameter*>& seen) {
        EditorDriver user(path);
        user.click("Edit");
        QComboBox& list = *user.field<QComboBox>("Inspected item");
        list.setFocus();
        for (const Part part : inspectedParts) {
            for (Item item{part, 0}; item.index < countOf(user.scene(), part); ++item.index) {
                QCOMPARE(list.currentText(), itemCaption(user.scene(), item));
                std::vector<const Parameter*> keys = sharedKeys(user.scene(), {item});
                if (const std::optional<Item> drawn = drawnItemAmong(user.scene(), {item});
                    drawn && drawOf(user.scene(), *drawn)) {
                    std::ranges::copy_if(parametersOf(user.scene(), item), std::back_inserter(keys),
                                         [](const Parameter* key) { return key->group == "draw"; });
                }
                for (const Parameter* key : keys) {
                    const bool hasNoPoints = key->kind == Kind::Points && key->get(user.scene(), item.index) == Value();
                    const char* suffix = key->kind == Kind::Vector ? " y" : key->kind == Kind::Points ? " 2 y" : "";
                    QVERIFY2(user.field(hasNoPoints ? "Add a point" : qSay(key->label) + suffix),
                             std::string(key->key).c_str());
                    seen.insert(key);
                }
                const auto* area = user.parts().editor.inspector()->findChild<QScrollArea*>();
                QVERIFY2(area->widget()->width() <= area->viewport()->width(), qPrintable(list.currentText()));
                user.press(Qt::Key_Down);
            }
        }
        QVERIFY(!user.window.document().isModified());
    }

private slots:
    void everyKeyOfEveryItemHasAField() {
        std::set<const Parameter*> seen;
        for (const char* fixture :
             {"every_key.json", "formula_keys.json", "apparatus_keys.json", "method_keys.json", "school_keys.json",
              "equation_keys.json", "engine_keys.json", "homework_keys.json"}) {
            inspectEachItem(sourcePath("tests/fixtures/") + fixture, seen);
        }
        for (const Part part : inspectedParts) {
            for (const Parameter& key : allParameters(part)) {
                QVERIFY2(seen.contains(&key) || key.key == "id", std::string(key.key).c_str());
            }
        }
    }

    void aValueIsRefusedInPlaceWithTheReason() {
        EditorDriver user;
        user.draw("Disc", {0, 0});
        user.tool("Drag");
        user.inspect("ball");
        user.enter("Friction μ", "0.3");
        const Scene before = user.scene();
        const std::vector<std::array<QString, 3>> cases{{"Mass", "-2", "ball.mass is -2"},
                                                        {"Restitution e", "1,5", "from 0 to 1"},
                                                        {"Static friction", "0.1", "at least its kinetic"},
                                                        {"Radius", "big", "big"},
                                                        {"Name", "air", "is taken"}};
        for (const auto& [name, text, reason] : cases) {
            user.enter(name, text);
            QVERIFY2(user.refusals().contains(reason), qPrintable(user.refusals()));
            QCOMPARE(user.field<QLineEdit>(name)->text(), text);
            QVERIFY(user.scene() == before);
            QVERIFY(!QApplication::activeModalWidget());
            user.press(Qt::Key_Escape);
            QCOMPARE(user.refusals(), "");
        }
        user.enter("Mass", "0");
        user.enter("Mass", "2,5");
        QCOMPARE(user.refusals(), "");
        QCOMPARE(user.body("ball").mass, 2.5);
    }

    void aRefusedChoiceGoesBack() {
        EditorDriver user;
        user.draw("Disc", {0, 0});
        user.draw("Rod", {0, 0});
        user.pick("Body B", "ball");
        QVERIFY(user.refusals().contains("another body"));
        QCOMPARE(user.field<QComboBox>("Body B")->currentText(), "(the world)");
    }

    void optionalNumbersAnglesAndShapes() {
        EditorDriver user;
        user.draw("Disc", {0, 0}, {1, 0});
        QCOMPARE(user.field<QLineEdit>("Inertia")->placeholderText(), "0.5");
        user.enter("Inertia", "2/5");
        QVERIFY(user.body("ball").inertia == 0.4);
        user.field<QLineEdit>("Inertia")->selectAll();
        user.press(Qt::Key_Delete);
        user.press(Qt::Key_Return);
        QVERIFY(!user.body("ball").inertia);
        user.enter("Angle in degrees", "45");
        VERIFY_NEAR(user.body("ball").angle, std::numbers::pi / 4, 1e-15);
        user.pick("Shape", "polygon");
        clickField(user, "Add a vertex");
        user.enter("Vertices 5 x", "-2");
        QVERIFY(user.body("ball").shape.vertices.at(4) == (Vec2{-2, 0}));
        user.enter("Vertices 5 x", "0");
        QVERIFY(user.refusals().contains("convex"));
    }

    void aNumberBecomesASliderThatSurvivesARename() {
        EditorDriver user;
        user.draw("Disc", {0, 0});
        clickField(user, "Slider for Mass");
        clickField(user, "Slider for Velocity");
        user.choose("Slider for y");
        user.activate();
        user.enter("Name", "<b>puck</b>");
        QCOMPARE(user.scene().sliders.at(1).path, "<b>puck</b>.velocity_y");

        const int steps = user.history().count();
        user.dragSlider(user.find<MarkedSlider>("Mass"), 0.95);
        QVERIFY(user.scene().bodies[0].mass > 2);
        QCOMPARE(user.history().count(), steps + 1);
        QCOMPARE(user.field<QLineEdit>("Mass")->text().toDouble(), user.scene().bodies[0].mass);
        clickField(user, "Slider for Mass");
        QCOMPARE(user.scene().sliders.size(), 1U);
        user.tool("Delete");
        QVERIFY(user.scene().sliders.empty());
    }

    void wordsAreTakenAsTheyAreTyped() {
        EditorDriver user;
        for (const char* name : {"Title", "Question", "Notes"}) {
            user.field(name)->setFocus();
            QTest::keyClicks(user.field(name), QString("a %1").arg(name));
        }
        QCOMPARE(user.scene().title + user.scene().question + user.scene().notes, "a Titlea Questiona Notes");
        QCOMPARE(user.history().count(), 3);
        user.tool("Undo");
        QCOMPARE(user.field<QPlainTextEdit>("Notes")->toPlainText(), "");
    }

    void aLaneGetsItsOwnValue() {
        EditorDriver user;
        user.draw("Disc", {0, 0});
        user.tool("Force");
        user.choose("Drag for each kilogram");
        user.activate();
        clickField(user, "Add a parameter, a lane, a timed input, a readout or a task");
        user.choose("Lane");
        user.activate();
        clickField(user, "Change a parameter in this lane");
        user.choose("air");
        user.choose("Drag β");
        user.activate();
        user.enter("Drag β", "-1");
        QVERIFY(user.refusals().contains("In lane 2"));
        user.enter("Drag β", "3");
        QVERIFY(user.scene().lanes[1].settings == (std::vector<Setting>{{"air.beta", 3.0}}));
        clickField(user, "Use the scene's Drag β");
        QVERIFY(user.scene().lanes[1].settings.empty());
    }

    void aChartIsAnItemToo() {
        EditorDriver user("pendulum");
        user.click("Edit");
        user.inspect("Chart");
        user.pick("Chart", "Trajectory");
        QCOMPARE(user.parts().charts->charts().front().id, "trajectory");
    }

    void severalBodiesAreSetAtOnce() {
        EditorDriver user;
        user.draw("Disc", {0, 0});
        user.draw("Box", {2, 0});
        user.press(Qt::Key_A, Qt::ControlModifier);
        QVERIFY(!user.field("Radius"));
        user.enter("Friction μ", "0");
        QCOMPARE(user.body("ball").friction.value() + user.body("box").friction.value(), 0.0);
    }

    void halfTypedTextDoesNotReachAnotherScene() {
        EditorDriver user("drag");
        user.click("Edit");
        user.inspect("ball");
        user.field("Mass")->setFocus();
        QTest::keyClicks(user.field("Mass"), "77");
        user.window.open("terminal-velocity");
        user.settle();
        QVERIFY(!user.window.document().isModified());
    }
};

IMPETUS_SUITE(InspectorTest)

} // namespace impetus::test

#include "inspector_test.moc"
