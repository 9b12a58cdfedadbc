// Measures the real window, drawn in software with no display. Give lesson ids to measure only those.
#include "core/analysis/runs/physics_view.h"
#include "core/scene/schema/paths.h"
#include "ui/charts/chart_panel.h"
#include "ui/charts/chart_view.h"
#include "ui/document/document.h"
#include "ui/export/class_set.h"
#include "ui/files/lessons.h"
#include "ui/files/scene_file.h"
#include "ui/panels/parameter_slider.h"
#include "ui/playback/playback.h"
#include "ui/window/main_window.h"
#include "ui/window/workspace.h"

#include <QApplication>
#include <QProcess>
#include <QTemporaryDir>

#include <cstdio>
#include <sys/resource.h>

namespace impetus::app {
namespace {

constexpr auto startOnly = "--start-only";

double millisecondsOf(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) * 1e-6;
}

double percentile(std::vector<double> values, double fraction) {
    std::ranges::sort(values);
    return values[static_cast<std::size_t>(std::ceil(fraction * static_cast<double>(values.size()))) - 1];
}

void idleFor(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

class Bench {
public:
    explicit Bench(const QString& lesson) {
        window.open(lesson);
        window.resize(1920, 1080);
        window.show();
        settle();
    }

    /// Until the lanes and their answers are whole, and their figures built and painted.
    void settle() {
        waitUntil([this] {
            return !window.playback().runner().isBusy() && !window.workspace().charts->isBusy() && chartsArePainted();
        });
    }

    /// Until the stage and the charts are painted from some of the run of the scene as it now is.
    void awaitFirstPicture() {
        const Scene scene = shownScene(window.document().scene());
        waitUntil([&] {
            const std::shared_ptr<const Results>& results = window.workspace().charts->source().results;
            return results && results->scene == scene && results->progress() > 0 && chartsArePainted();
        });
    }

    bool chartsArePainted() {
        return std::ranges::none_of(window.workspace().charts->findChildren<ChartView*>(),
                                    [](const ChartView* chart) { return chart->isVisible() && chart->isBehind(); });
    }

    static void waitUntil(const std::function<bool()>& isDone) {
        QTimer wake;
        wake.start(5);
        while (!isDone()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        QCoreApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
    }

    void edit(const std::function<void(Scene&)>& change) {
        Scene scene = window.document().scene();
        change(scene);
        window.document().open(std::move(scene), Document::Origin::Blank, {});
        settle();
    }

    void present() {
        window.workspace().presentAction.setChecked(true);
        idleFor(50);
        window.setWindowState({});
        window.resize(1920, 1080);
        idleFor(4500); // Until the hint has gone.
    }

    /// Moving the cursor and painting everything that follows it, at 60 frames a second of the scene's time.
    std::vector<double> frameTimes() {
        Clock& clock = window.playback().clock();
        const int frames = std::clamp(qRound(60 * clock.duration()), 120, 600);
        std::vector<double> times;
        for (int frame = 1; frame <= frames; ++frame) {
            times.push_back(seekTime(clock.duration() * frame / frames));
        }
        return times;
    }

    double seekTime(double time) {
        return millisecondsOf([&] {
            window.playback().clock().seek(time);
            QCoreApplication::processEvents();
        });
    }

    /// The slowest of the scene's sliders, each taken as the median of five nudges.
    double sliderTime(bool isWhole) {
        window.playback().rewind();
        double slowest = 0;
        for (const ParameterSlider* slider : window.findChildren<ParameterSlider*>()) {
            MarkedSlider& track = slider->track();
            const int home = track.value();
            const int nudge = home > track.maximum() / 2 ? -track.singleStep() : track.singleStep();
            std::vector<double> times;
            for (int i = 1; i <= 6 && slider->isVisible(); ++i) {
                times.push_back(millisecondsOf([&] {
                    track.setValue(i % 2 == 1 ? home + nudge : home);
                    isWhole ? settle() : awaitFirstPicture();
                }));
                settle();
            }
            slowest = times.empty() ? slowest : std::max(slowest, percentile(times, 0.5));
        }
        return slowest;
    }

    MainWindow window;
};

void fillLanes(Scene& scene) {
    // The physics view would show them as one.
    scene.view.physics = false;
    for (std::size_t lane = 0; scene.lanes.size() < 8; ++lane) {
        scene.lanes.push_back(scene.lanes[lane]);
        scene.lanes.back().dt *= 0.9;
    }
}

void measureLessons(const QStringList& ids) {
    std::puts("Milliseconds at 1920x1080: a frame's median and 95th percentile, and from a slider to the first picture "
              "and the whole");
    std::printf("%-20s %13s %13s %8s %12s\n", "lesson", "as shipped", "8 lanes", "first", "whole");
    for (const QString& id : ids) {
        Bench bench(id);
        const std::vector<double> shipped = bench.frameTimes();
        const double slider = bench.sliderTime(false);
        const double answered = bench.sliderTime(true);
        bench.edit(fillLanes);
        const std::vector<double> full = bench.frameTimes();
        std::printf("%-20s %6.1f %6.1f %6.1f %6.1f %8.0f %12.0f\n", qPrintable(id), percentile(shipped, 0.5),
                    percentile(shipped, 0.95), percentile(full, 0.5), percentile(full, 0.95), slider, answered);
        std::fflush(stdout);
    }
}

void measurePresenting(const QStringList& ids) {
    Bench bench(ids.front());
    bench.present();
    std::pair<double, QString> worst;
    for (const QString& id : ids) {
        bench.window.open(id);
        bench.settle();
        worst = std::max(worst, {percentile(bench.frameTimes(), 0.95), id});
    }
    std::printf("Presenting: the worst 95th percentile is %.1f ms (%s)\n", worst.first, qPrintable(worst.second));
}

void measureCrowd() {
    Bench bench("drag");
    bench.edit([](Scene& scene) {
        scene.lanes.resize(1);
        scene.sliders.clear();
        const Body ball = scene.bodies.front();
        for (int i = 1; i < 2000; ++i) {
            Body& disc = scene.bodies.emplace_back(ball);
            const int row = i / 50;
            disc.name += std::to_string(i);
            disc.position = {0.6 * (i % 50), 0.6 * row};
            disc.collides = false;
        }
    });
    std::printf("2,000 discs: 95th percentile %.1f ms\n", percentile(bench.frameTimes(), 0.95));
}

void measureStart() {
    std::vector<double> times;
    for (int i = 0; i < 5; ++i) {
        QProcess child;
        times.push_back(millisecondsOf([&child] {
            child.start(QCoreApplication::applicationFilePath(), {startOnly});
            child.waitForReadyRead();
        }));
        child.waitForFinished();
    }
    std::printf("Start of a process to the first lesson drawn: median %.0f ms\n", percentile(times, 0.5));
}

void measurePause() {
    const Bench bench("drag");
    idleFor(500);
    const std::clock_t before = std::clock();
    idleFor(3000);
    std::printf("Paused for 3 s: %.1f ms of CPU\n", 1e3 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC);
}

void measureClassSets(const QStringList& ids) {
    std::vector<std::pair<double, QString>> times;
    for (const QString& id : ids) {
        if (const Scene scene = loadScene(id); !scene.tasks.empty()) {
            times.emplace_back(millisecondsOf([&] { classSetPdf(classSetOf(scene, 1, 30)); }) / 1e3, id);
        }
    }
    std::ranges::sort(times);
    if (!times.empty()) {
        std::printf("Thirty worksheets and their key: median %.1f s, and at most %.1f s, for %s\n",
                    times[times.size() / 2].first, times.back().first, qPrintable(times.back().second));
    }
}

void measureLongRun() {
    Bench bench("three-eulers");
    const double run =
        millisecondsOf([&] { bench.edit([](Scene& scene) { setPath(scene, "dt", scene.duration / 1e7); }); });
    std::vector<double> times;
    for (int i = 1; i <= 200; ++i) {
        times.push_back(bench.seekTime(std::fmod(0.618034 * i, 1) * bench.window.playback().clock().duration()));
    }
    std::size_t bytes = 0;
    for (const LaneResult& lane : bench.window.playback().results()->lanes) {
        bytes = std::max(bytes, lane.recording->bytes());
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::printf("1e7 steps in each of %zu lanes: %.1f s to run, %zu MB a recording, %ld MB at the process's peak; "
                "a scrub takes %.1f ms (95th percentile)\n",
                bench.window.document().scene().lanes.size(), run / 1e3, bytes >> 20, usage.ru_maxrss >> 10,
                percentile(times, 0.95));
}

} // namespace
} // namespace impetus::app

int main(int argc, char** argv) try {
    using namespace impetus::app;
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
        qputenv(variable, home.path().toLocal8Bit());
    }
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    QCoreApplication::setOrganizationName("Impetus");

    const QStringList chosen = QCoreApplication::arguments().mid(1);
    if (chosen.contains(startOnly)) {
        const Bench bench(openingLesson);
        std::puts("drawn");
        return std::fflush(stdout);
    }
    const QStringList ids = chosen.isEmpty() ? shippedIds() : chosen;
    measureStart();
    measurePause();
    if (chosen.isEmpty()) {
        measureLongRun();
    }
    measureCrowd();
    measureLessons(ids);
    measurePresenting(ids);
    measureClassSets(ids);
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
