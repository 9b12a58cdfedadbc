#include "core/analysis/runs/convergence.h"
#include "core/analysis/runs/survey.h"
#include "core/base/numerics/workers.h"
#include "core/measured/fitting/fit.h"
#include "tests/core/analysis/sample_scenes.h"
#include "tests/support/suite.h"

#include <thread>

namespace impetus::test::samples {

class NoThreadsTest : public QObject {
    Q_OBJECT

    static Scene twoLanes() {
        Scene scene = coasting();
        scene.lanes.push_back({.integrator = "gauss4", .dt = 0.2});
        return scene;
    }

private slots:
    void cleanup() { setThreaded(true); }

    void jobsTakeTurnsOnTheCallingThread() {
        setThreaded(false);
        std::string order;
        const auto note = [&, caller = std::this_thread::get_id()](char mark) {
            order += std::this_thread::get_id() == caller ? mark : '!';
        };
        runTogether(
            {[&] { note('a'); }, [&] { note('b'); }, [&] { note('c'); }}, std::chrono::hours(1), [&] { note('.'); }, 1);
        QCOMPARE(std::exchange(order, {}), "a.b.c");

        const StopSource stop;
        const auto work = [&](std::size_t number) {
            note(static_cast<char>('0' + number));
            if (number == 2) {
                stop.request();
            }
        };
        shareOut(9, work, stop.token(), [&](double /*fraction*/) { note('.'); });
        QCOMPARE(order, "0.1.2.");
    }

    void resultsAreTheSame() {
        const auto together = computeResults(twoLanes());
        setThreaded(false);
        std::vector<double> progress;
        const auto inTurn =
            computeResults(twoLanes(), {.onPartial = [&](const auto& part) { progress.push_back(part->progress()); }});
        // After each lane, and before the answer that they share.
        QCOMPARE(progress, (std::vector{0.5, 0.99}));
        for (const std::size_t lane : {0, 1}) {
            QVERIFY(inTurn->lanes[lane].recording->last() == together->lanes[lane].recording->last());
            QVERIFY(inTurn->lanes[lane].answer->frames == together->lanes[lane].answer->frames);
        }
    }

    void slicesOfNoLengthTakeOneStepEachAndEndAlike() {
        const auto whole = computeResults(twoLanes());
        setThreaded(false);
        std::shared_ptr<const Results> part;
        for (long long step = 1; !part || part->readyTime() < part->until; ++step) {
            part = computeResults(twoLanes(), {.previous = part, .slice = std::chrono::seconds(0)});
            QVERIFY(!part->complete);
            for (const LaneResult& lane : part->lanes) {
                QCOMPARE(lane.recording->last().step, std::min(step, lane.model->stepCount()));
            }
        }
        const auto last = computeResults(twoLanes(), {.previous = part, .slice = std::chrono::hours(1)});
        QVERIFY(last->complete);
        for (const std::size_t lane : {0, 1}) {
            QVERIFY(last->lanes[lane].recording->last() == whole->lanes[lane].recording->last());
            QVERIFY(last->lanes[lane].answer->frames == whole->lanes[lane].answer->frames);
        }
    }

    void aConvergenceStudyIsTheSame() {
        const std::string together = convergenceCsv(studyConvergence(twoLanes()).value());
        setThreaded(false);
        std::vector<double> progress;
        const auto inTurn = studyConvergence(twoLanes(), {}, [&](double done) { progress.push_back(done); });
        QCOMPARE(progress, (std::vector{0.5, 1.0}));
        QCOMPARE(convergenceCsv(inTurn.value()), together);
    }

    void aSweepIsTheSame() {
        const Chart chart{.y = {"ball.x"}, .sweep = {"air.beta", 1, 2, 3}};
        const std::string together = sweepCsv(surveyOf(twoLanes(), chart).value());
        setThreaded(false);
        std::vector<std::thread::id> threads;
        const auto watch = [&](double /*fraction*/, const Survey& /*soFar*/) {
            threads.push_back(std::this_thread::get_id());
        };
        QCOMPARE(sweepCsv(surveyOf(twoLanes(), chart, {}, watch).value()), together);
        QVERIFY(threads == std::vector(6, std::this_thread::get_id()));
    }

    void aFitIsTheSame() {
        // 2 (1 - exp(-2 t)), to the centimetre.
        const DataColumn place{"place", "m", SharedNumbers({0, 0.2, 0.4, 0.6, 0.8, 1}),
                               SharedNumbers({0, 0.66, 1.1, 1.4, 1.6, 1.73})};
        Scene scene = coasting();
        scene.data = {
            .runs = {{.columns = {place}}}, .matches = {{"place", "ball.x"}}, .free = {"air.beta", "ball.velocity_x"}};
        const Scene together = fittedScene(scene);
        VERIFY_NEAR(together.bodies[0].velocity.x, 4, 0.1);
        setThreaded(false);
        QVERIFY(fittedScene(scene) == together);
    }
};

IMPETUS_SUITE(NoThreadsTest)

} // namespace impetus::test::samples

#include "no_threads_test.moc"
