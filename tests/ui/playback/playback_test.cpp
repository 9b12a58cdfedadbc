#include "tests/support/suite.h"
#include "ui/playback/playback.h"

#include <QSignalSpy>

namespace impetus::test {

class PlaybackTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 120'000;

    static std::shared_ptr<const Scene> coasting(double beta = 1, double dt = 0.25, double duration = 1) {
        Scene scene;
        scene.duration = duration;
        scene.lanes = {{.integrator = "explicit-euler", .dt = dt}, {.integrator = "rk4", .dt = 0.4}};
        scene.bodies = {{.name = "ball", .velocity = {1, 0}}};
        scene.forces = {{.name = "air", .law = LinearDrag{.beta = beta}}};
        return std::make_shared<Scene>(scene);
    }

    /// A hundred million steps.
    static std::shared_ptr<const Scene> heavy() { return coasting(1, 1e-6, 100); }

    static void show(Playback& playback, const std::shared_ptr<const Scene>& scene) {
        playback.setScene(scene);
        QTRY_VERIFY_WITH_TIMEOUT(!playback.runner().isBusy(), patience);
    }

    /// Plays for so many real seconds, a tenth at a time.
    static void play(Playback& playback, double seconds) {
        const auto now = std::make_shared<double>(0);
        playback.clock().setRealTime([now] { return *now; });
        playback.clock().play();
        for (int tenth = 1; tenth <= 10 * seconds; ++tenth) {
            *now = tenth / 10.0;
            playback.clock().tick();
            QTRY_VERIFY_WITH_TIMEOUT(!playback.runner().isBusy(), patience);
        }
    }

private slots:
    void theLastOfManyEditsWins() {
        Playback playback;
        for (int i = 1; i <= 40; ++i) {
            playback.setScene(coasting(0.05 * i));
            QCoreApplication::processEvents();
        }
        QTRY_VERIFY_WITH_TIMEOUT(!playback.runner().isBusy(), patience);
        // Four Euler steps, each of which halves the speed.
        VERIFY_NEAR(playback.results()->lanes[0].recording->last().bodies[0].velocity.x, 1.0 / 16, 1e-15);
    }

    void curvesFollowADragThatNeverRests() {
        Playback playback;
        const QSignalSpy shown(&playback, &Playback::resultsChanged);
        int edits = 0;
        QTimer drag;
        connect(&drag, &QTimer::timeout, this, [&] { playback.setScene(coasting(1 + 1e-3 * ++edits)); });
        drag.start(1);
        QTRY_VERIFY_WITH_TIMEOUT(shown.size() >= 5, patience);
    }

    void aNewerEditCancelsAHeavyRun() {
        Playback playback;
        playback.setScene(heavy());
        QTRY_VERIFY_WITH_TIMEOUT(playback.results() != nullptr, patience);
        QVERIFY(!playback.results()->complete);
        show(playback, coasting());
        QVERIFY(playback.results()->complete);
        QVERIFY(playback.results()->scene == *coasting());
    }

    void cancellingKeepsWhatThereIsAndResumingCarriesOn() {
        Playback playback;
        playback.setScene(heavy());
        QTRY_VERIFY_WITH_TIMEOUT(playback.results() && playback.results()->readyTime() > 0, patience);
        playback.cancel();
        QVERIFY(!playback.runner().isBusy());
        const double reached = playback.results()->readyTime();
        playback.resume();
        QTRY_VERIFY_WITH_TIMEOUT(playback.results()->readyTime() > reached, patience);
    }

    void stepsVisitEveryLanesOwnSteps() {
        Playback playback;
        show(playback, coasting());
        const std::vector<double> times{0, 0.25, 0.4, 0.5, 0.75, 0.8, 1};
        for (std::size_t i = 1; i <= times.size(); ++i) {
            playback.step(1);
            VERIFY_NEAR(playback.clock().time(), times[std::min(i, times.size() - 1)], 1e-15);
        }
        for (std::size_t i = times.size() - 1; i-- > 0;) {
            playback.step(-1);
            VERIFY_NEAR(playback.clock().time(), times[i], 1e-15);
        }
        playback.step(-1);
        QCOMPARE(playback.clock().time(), 0.0);
    }

    void jumpsBetweenEvents() {
        Scene scene = *coasting();
        scene.inputs = {{0.3, Flick{"ball", {2, 0}}}, {0.7, Flick{"ball", {3, 0}}}};
        Playback playback;
        show(playback, std::make_shared<Scene>(scene));
        for (const auto& [direction, time] : {std::pair{1, 0.3}, {1, 0.7}, {1, 0.7}, {-1, 0.3}, {-1, 0.3}}) {
            playback.jumpToEvent(direction);
            VERIFY_NEAR(playback.clock().time(), time, 1e-12);
        }
    }

    void playStopsAtTheEndAndStartsOver() {
        Playback playback;
        show(playback, coasting());
        Clock& clock = playback.clock();
        clock.setSpeed(2);
        play(playback, 0.6);
        QVERIFY(!clock.isPlaying());
        QCOMPARE(clock.time(), 1.0);
        clock.play();
        QCOMPARE(clock.time(), 0.0);
    }

    void theCursorSurvivesAnEdit() {
        Playback playback;
        show(playback, coasting());
        playback.clock().seek(0.6);
        play(playback, 0);
        show(playback, coasting(2));
        QVERIFY(playback.clock().isPlaying());
        QCOMPARE(playback.clock().time(), 0.6);
    }

    void endlessPlayGoesOnPastTheDuration() {
        Playback playback;
        show(playback, coasting());
        Clock& clock = playback.clock();
        clock.setEndless(true);
        play(playback, 4.5);
        VERIFY_NEAR(clock.time(), 4.5, 1e-12);
        clock.pause();
        VERIFY_NEAR(playback.results()->lanes[0].recording->frameAt(4).bodies[0].velocity.x, std::pow(0.75, 16), 1e-15);
        clock.setEndless(false);
        playback.rewind();
        QCOMPARE(clock.duration(), 1.0);
    }
};

IMPETUS_SUITE(PlaybackTest)

} // namespace impetus::test

#include "playback_test.moc"
