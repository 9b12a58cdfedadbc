// Times whole runs beside Box2D and Boost.odeint. Give a workload's name to run only that one.
#include "benchmarks/physics/engines.h"
#include "core/base/formula/printer.h"
#include "core/base/text/number_text.h"
#include "core/measured/fitting/report.h"
#include "tests/support/classroom.h"
#include "tests/support/made_up_data.h"
#include "tests/support/overlap.h"
#include "tests/support/scenes.h"

#include <chrono>
#include <cstdio>
#include <ctime>
#include <map>

namespace impetus::benchmark {
namespace {

using Engine = std::vector<BodyState> (*)(const Scene&);

struct Workload {
    std::string name;
    Scene scene;
    const char* rivalName = nullptr;
    Engine rival = nullptr;
};

struct Timing {
    double seconds = INFINITY;
    std::vector<BodyState> ends;

    void run(Engine engine, const Scene& scene) {
        const std::clock_t start = std::clock();
        ends = engine(scene);
        seconds = std::min(seconds, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }

    void print(const Workload& workload, const char* engine) const {
        std::printf("%-20s %-8s %8.3f %14.2g %14.4g\n", workload.name.c_str(), engine, seconds,
                    test::deepestOverlap(workload.scene, ends),
                    length(ends.back().position - workload.scene.bodies.back().position));
    }
};

/// One body under gravity, quadratic drag and a spring.
Scene tether(const Lane& lane) {
    return test::sceneOf({test::point("ball", {2, 0}, {.dragArea = 1e-4})},
                         {{"", Uniform{}}, {"", QuadraticDrag{2}}, {"", Spring{{"ball"}, 30, 1}}}, 500, lane);
}

Scene inGameEngine(Scene scene) {
    scene.lanes.front().integrator = "sequential-impulses";
    return scene;
}

/// Runs the same scene with each force typed as a formula. Its springs join centres, and have no damping.
std::vector<BodyState> runTyped(const Scene& scene) {
    Scene typed = scene;
    typed.forces.clear();
    const auto onEachBody = [&](const std::string& fx, const std::string& fy) {
        for (const Body& body : scene.bodies) {
            typed.forces.push_back({"", FormulaLaw{.body = body.name, .fx = fx, .fy = fy}});
        }
    };
    for (const SceneForce& force : scene.forces) {
        if (const auto* spring = std::get_if<Spring>(&force.law)) {
            const auto apart = [&](const char* axis) {
                return dottedName({spring->ends.a, axis}) +
                       (spring->ends.b.empty() ? "" : " - " + dottedName({spring->ends.b, axis}));
            };
            const std::string stretch =
                "hypot(" + apart("x") + ", " + apart("y") + ") - " + numberText(spring->length.value());
            typed.forces.push_back(
                {"", FormulaLaw{.potential = numberText(spring->stiffness / 2) + "*(" + stretch + ")^2"}});
        } else if (const auto* linear = std::get_if<LinearDrag>(&force.law)) {
            onEachBody(numberText(-linear->beta) + "*mass*vx", numberText(-linear->beta) + "*mass*vy");
        } else if (const auto* quadratic = std::get_if<QuadraticDrag>(&force.law)) {
            const std::string factor = numberText(-quadratic->density * scene.bodies.front().dragArea / 2);
            onEachBody(factor + "*speed*vx", factor + "*speed*vy");
        } else {
            onEachBody("", numberText(std::get<Uniform>(force.law).acceleration.y) + "*mass");
        }
    }
    return runImpetus(typed);
}

/// The engines take turns, and each keeps its best time.
double measure(const Workload& workload) {
    constexpr int repeats = 5;
    Timing own;
    Timing rival;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        own.run(runImpetus, workload.scene);
        if (workload.rival != nullptr) {
            rival.run(workload.rival, workload.scene);
        }
    }
    own.print(workload, "Impetus");
    if (workload.rival != nullptr) {
        rival.print(workload, workload.rivalName);
        std::printf("%-20s %-8s %8.2f\n", "", "ratio", own.seconds / rival.seconds);
    }
    return own.seconds;
}

/// By the clock on the wall, since a fit uses every core.
void measureFits() {
    for (const auto& [name, scene] : {std::pair("fit-swings", test::swingsToFit(50, 15)),
                                      {"fit-bounces", test::bouncesToFit(0.8, 0.2)},
                                      {"fit-long-swing", test::longSwingToFit()}}) {
        std::chrono::duration<double> best(INFINITY);
        for (int repeat = 0; repeat < 5; ++repeat) {
            const auto start = std::chrono::steady_clock::now();
            reportOn(fittedScene(scene), ReportOf::FittedValues);
            best = std::min<std::chrono::duration<double>>(best, std::chrono::steady_clock::now() - start);
        }
        std::printf("%s, with %zu points and %zu free values, takes %.2f s.\n", name,
                    scene.data.runs[0].columns[0].values.size(), scene.data.free.size(), best.count());
    }
}

/// Each is run once. Half are at rest.
void measureClassroom() {
    constexpr unsigned count = 500;
    std::vector<std::pair<double, std::string>> shares;
    for (unsigned number = 0; number < count; ++number) {
        test::Classroom classroom(number / 2);
        const Scene scene = number % 2 == 0 ? classroom.atRest() : classroom.moving();
        Timing timing;
        timing.run(runImpetus, scene);
        shares.emplace_back(timing.seconds / scene.duration,
                            scene.title + ", seed " + std::to_string(number / 2) + ", " +
                                std::to_string(std::ranges::count(scene.bodies, false, &Body::fixed)) + " bodies");
    }
    std::ranges::sort(shares);
    std::printf("Of %u classroom scenes, the median takes %.2g of real time, and the slowest %.2g: %s.\n", count,
                shares[count / 2].first, shares.back().first, shares.back().second.c_str());
}

void measureAll(const std::string& only) {
    const std::vector<Workload> workloads{
        {"pyramid-210", test::pyramid(20), "Box2D", runBox2d},
        {"pile-200", test::pile(10), "Box2D", runBox2d},
        {"pile-2000", test::pile(100), "Box2D", runBox2d},
        {"game-pyramid-210", inGameEngine(test::pyramid(20)), "Box2D", runBox2d},
        {"game-pile-200", inGameEngine(test::pile(10)), "Box2D", runBox2d},
        {"game-pile-2000", inGameEngine(test::pile(100)), "Box2D", runBox2d},
        {"chain-1000-rk4", test::springChain(1000, {"rk4", 0.001}), "odeint", runOdeint},
        {"chain-200-implicit", test::springChain(200, {"backward-euler"})},
        {"chain-2000-implicit", test::springChain(2000, {"backward-euler"})},
        {"tether-rk4", tether({"rk4", 0.001}), "typed", runTyped},
        {"tether-radau", tether({"radau5", 0.01}), "typed", runTyped},
        {"chain-20-rk4", test::springChain(20, {"rk4", 0.0002}), "typed", runTyped},
        {"chain-200-euler", test::springChain(200, {"backward-euler"}), "typed", runTyped},
        {"gas-100", test::gas(100, 30)},
        {"gas-1000", test::gas(1000, 30)},
        {"bridge-20-automatic", test::bridge(20, 1, {"automatic", 0.02})},
        {"bridge-40-automatic", test::bridge(40, 1, {"automatic", 0.02})},
        {"links-30-automatic", test::chain(30, 0.2, 3, {"automatic", 0.02})},
        {"links-120-automatic", test::chain(120, 0.2, 3, {"automatic", 0.02})},
        {"links-30-radau", test::chain(30, 0.2, 3, {"radau5", 0.02}, 1.4)},
        {"links-300-radau", test::chain(300, 0.2, 3, {"radau5", 0.02}, 1.4)},
    };
    std::printf("%-20s %-8s %8s %14s %14s\n", "workload", "engine", "CPU s", "overlap m", "last moved m");
    std::map<std::string, double> seconds;
    for (const Workload& workload : workloads) {
        if (only.empty() || only == workload.name) {
            seconds[workload.name] = measure(workload);
        }
    }
    if (only.empty() || only == "classroom") {
        measureClassroom();
    }
    if (only.empty() || only == "fit") {
        measureFits();
    }
    if (only.empty()) {
        for (const auto& [few, many] : {std::pair("pile-200", "pile-2000"),
                                        {"chain-200-implicit", "chain-2000-implicit"},
                                        {"gas-100", "gas-1000"},
                                        {"bridge-20-automatic", "bridge-40-automatic"},
                                        {"links-30-automatic", "links-120-automatic"},
                                        {"links-30-radau", "links-300-radau"}}) {
            std::printf("%s takes %.1f times as long as %s.\n", many, seconds[many] / seconds[few], few);
        }
    }
}

} // namespace
} // namespace impetus::benchmark

int main(int argc, char** argv) try {
    impetus::benchmark::measureAll(argc > 1 ? argv[1] : "");
} catch (const std::exception& failure) {
    std::fprintf(stderr, "%s\n", failure.what());
    return 1;
}
