#include "core/analysis/runs/samples.h"
#include "core/edit/footing.h"
#include "core/edit/hit_test.h"
#include "core/edit/tracks.h"
#include "core/view/stage/energy_bars.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"
#include "tests/ui/editor/editor_driver.h"

#include <QTemporaryDir>

#include <numeric>

namespace impetus::test {

class ApparatusTest : public QObject {
    Q_OBJECT

    static void verifyReopensToTheSameBits(EditorDriver& user) {
        const QTemporaryDir folder;
        user.press(Qt::Key_S, Qt::ControlModifier);
        user.chooseFile(folder.filePath("built.json"));
        EditorDriver later(folder.filePath("built.json"));
        QVERIFY(later.scene() == user.scene());
        QVERIFY(later.results().lanes[0].recording->last() == user.results().lanes[0].recording->last());
    }

private slots:
    void anAtwoodMachineWithItsTensionTakesAtMostTwelveActions() {
        EditorDriver user;
        user.draw("Pulley", {0, 3});
        user.draw("Box", {-0.5, -0.5});
        user.draw("Box", {0.5, -0.5});
        user.enter("Mass", "1.02");
        user.tool("Rope");
        const Vec2 wheel = user.body("pulley").position;
        user.dragThrough({user.body("box").position, wheel, user.body("box 2").position});
        user.click("Charts");
        user.click("Chart shown");
        user.settle();
        user.choose("Tension");
        user.settle();
        QVERIFY2(user.actions <= 12, qPrintable(QString::number(user.actions)));
        user.activate();
        user.press(Qt::Key_Space);
        QVERIFY(user.clock().isPlaying());

        QVERIFY(user.parts().charts->charts().front() == Chart{"tension"});
        QCOMPARE(user.body("box").position.x, wheel.x - user.body("pulley").shape.radius);
        VERIFY_NEAR(laneSamples(user.results().lanes[0], "rope.tension").back().y, g * (1 + 0.02 / 2.02), 1e-6);
        verifyReopensToTheSameBits(user);
    }

    void aBallRoundALoopTakesAtMostEightActions() {
        EditorDriver user;
        user.draw("Loop", {1, -1});
        const Body track = user.body("track");
        user.draw("Disc", track.position + user.scene().parameters.at(0).value * Vec2{-3.4, 3.2});
        user.press(Qt::Key_Space);
        user.settle();
        QVERIFY2(user.actions <= 8, qPrintable(QString::number(user.actions)));

        VERIFY_NEAR(gapBetween(user.body("ball"), track), 0, 1e-12);
        const Recording& run = *user.results().lanes[0].recording;
        bool wasUpsideDown = false;
        double farthest = 0;
        for (std::size_t i = 0; i < run.size(); ++i) {
            const Frame& frame = run.frame(i);
            wasUpsideDown = wasUpsideDown || (!frame.contacts.empty() && frame.contacts[0].normal.y < -0.99 &&
                                              frame.contacts[0].normalForce > 0);
            farthest = std::max(farthest, frame.bodies[1].position.x - track.position.x);
        }
        QVERIFY(wasUpsideDown && farthest > 2 * user.scene().parameters[0].value);
        verifyReopensToTheSameBits(user);
    }

    void aRopeIsClickedOverAPegAndAPulleyAndRethreaded() {
        EditorDriver user;
        user.draw("Point", {-3, 0});
        user.draw("Pulley", {0, 1});
        user.tool("Rope");
        for (const Vec2 place : {Vec2{-3, 0}, Vec2{-3, 3}, Vec2{0, 1}, Vec2{3, 3}}) {
            user.clickAt(place);
        }
        user.press(Qt::Key_Return);
        const Joint rope = user.scene().joints.back();
        QVERIFY((rope.over == std::vector<Guide>{{{-3, 3}}, {{}, "pulley", false}}));
        QVERIFY((rope.ends == Ends{"point", "", {}, {3, 3}}));

        user.dragFrom({-3, 3}, {-2, 3.5});
        QVERIFY(user.scene().joints.back().over[0].peg == (Vec2{-2, 3.5}));
        user.pick("Over pulley", "not over it");
        QCOMPARE(user.scene().joints.back().over.size(), 1U);
    }

    void aRopeFromTheSideOfADiscMakesAYoYo() {
        EditorDriver user;
        user.tool("Gravity");
        user.draw("Disc", {0, 0}, {1, 0});
        user.draw("Rope", {0.97, 0}, {1, 4});
        user.settle();
        VERIFY_NEAR(user.results().lanes[0].recording->last().bodies[0].velocity.y, -2 * g / 3 * 5, 1e-6);
    }

    void aMachineIsDuplicatedWholeAndGoesWithItsPulley() {
        EditorDriver user("atwood");
        user.click("Edit");
        user.press(Qt::Key_A, Qt::ControlModifier);
        user.press(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(user.scene().joints.back().over.at(0).disc, "pulley 2");
        user.clickAt(user.body("pulley").position + Vec2{0, 0.2});
        user.press(Qt::Key_Delete);
        QCOMPARE(user.scene().joints.size(), 2U);
    }

    void aTrackIsClickedReshapedAndTakesABoxAndABead() {
        EditorDriver user;
        user.tool("Track");
        for (const Vec2 place : {Vec2{-4, 3}, Vec2{0, 0}, Vec2{4, 2}}) {
            user.clickAt(place);
        }
        user.press(Qt::Key_Return);
        user.draw("Bead", {3, 1.5});
        user.clickAt({-4, 3});
        user.dragFrom({4, 2}, {4, 3});
        QVERIFY((user.body("track").shape.track.points == std::vector<Vec2>{{-4, 3}, {0, 0}, {4, 3}}));
        VERIFY_NEAR(distanceTo(user.body("track"), user.body("bead").position), 0, 1e-12);

        user.mouse(QEvent::MouseButtonDblClick, nearestOnTrack(user.body("track"), {-2, 1}));
        QCOMPARE(user.body("track").shape.track.points.size(), 4U);
        user.draw("Box", nearestOnTrack(user.body("track"), {-1, 0}) + Vec2{0, 0.3});
        user.settle();
        QCOMPARE(user.results().lanes[0].recording->frame(0).contacts.size(), 2U);
    }

    void aTrackGoesFromPointsToFormulasAndBack() {
        EditorDriver user;
        user.draw("Valley", {0, 0});
        user.click("Use formulas");
        user.enter("y(s)", "s^2/8");
        QCOMPARE(user.body("track").shape.track.y, "s^2/8");
        user.click("Add a point");
        QVERIFY(user.body("track").shape.track.points.front() == (Vec2{-3, 9.0 / 8}));
    }

    void aWeldAndATorsionSpringMakeABalanceWheel() {
        EditorDriver user;
        user.draw("Disc", {0, 1}, {1, 1});
        user.draw("Box", {2.5, 1});
        user.draw("Weld", {2.5, 1}, {0, 1});
        user.draw("Torsion spring", {0, 1});
        QCOMPARE(user.scene().joints.size(), 2U);
        QVERIFY((user.scene().joints[0].ends == Ends{"box", "ball"}));
        QVERIFY(std::get<TorsionSpring>(user.scene().forces.at(0).law).ends == Ends{"ball"});
    }

    void energyBarsAreSwitchedOnAndKeepTheirTotal() {
        EditorDriver user("bounce");
        user.menu({"View", "Energy bars"});
        user.settle();
        QVERIFY(user.scene().view.energyBars);
        const LaneResult& lane = user.results().lanes[0];
        const EnergyBars bars(user.results());
        const EnergyBars::Amounts last = bars.amountsIn(*lane.model, lane.recording->last());
        const auto totalOf = [](const EnergyBars::Amounts& amounts) {
            return std::reduce(amounts.kinds.begin(), amounts.kinds.end());
        };
        QVERIFY(last.kinds.back() > 0 && last.kinds[1] > -1e-9);
        VERIFY_NEAR(totalOf(last), totalOf(bars.amountsIn(*lane.model, lane.recording->frame(0))), 1e-6);
    }
};

IMPETUS_SUITE(ApparatusTest)

} // namespace impetus::test

#include "apparatus_test.moc"
