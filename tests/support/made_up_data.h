#pragma once

#include "tests/support/scenes.h"

#include <functional>

namespace impetus::test {

/// One run of one column, from a formula of the time, with noise that is spread evenly and has that deviation.
inline DataRun madeUpRun(const std::function<double(double)>& truth, double duration, int count, double noise = 0,
                         unsigned seed = 1) {
    Chance chance(seed);
    std::vector<double> times;
    std::vector<double> values;
    for (int i = 0; i < count; ++i) {
        times.push_back(duration * i / (count - 1));
        values.push_back(truth(times.back()) + std::sqrt(3) * chance.between(-noise, noise));
    }
    return {.columns = {{"place", "m", SharedNumbers(times), SharedNumbers(values)}}};
}

inline Scene withData(Scene scene, DataRun run, const std::string& formula, std::vector<std::string> free) {
    scene.data = {.runs = {std::move(run)}, .matches = {{"place", formula}}, .free = std::move(free)};
    return scene;
}

/// The height of the lowest point of a ball that is dropped at t = 0.
inline double bounceHeight(double time, double height, double restitution) {
    double speed = std::sqrt(2 * g * height);
    for (time += speed / g; time > 2 * speed / g && speed > 1e-7; speed *= restitution) {
        time -= 2 * speed / g;
    }
    return std::max(0.0, speed * time - g * time * time / 2);
}

/// Ten swings and more of a damped spring, in 300 points, with four free values that start far off.
inline Scene swingsToFit(double stiffness, double guess, unsigned seed = 1) {
    const auto truth = [=](double t) {
        return 1 + 0.2 * std::exp(-0.05 * t) * std::cos(std::sqrt(stiffness - 0.0025) * t + seed);
    };
    const Scene scene = sceneOf({point("p", {1.1, 0})}, {{"spring", Spring{{"p"}, guess, 1}}}, 1);
    return withData(scene, madeUpRun(truth, 15, 300, 0.002, seed), "p.x",
                    {"spring.stiffness", "spring.damping", "p.position_x", "p.velocity_x"});
}

/// Thirty swings and more on video, in 1,560 points, with a wobble that no value explains. All five guesses are poor.
inline Scene longSwingToFit(double stiffness = 15.35) {
    const auto truth = [=](double t) {
        return 218 + 77 * std::exp(-0.018 * t) * std::cos(std::sqrt(stiffness - 0.018 * 0.018) * t + 0.4) +
               1.5 * std::sin(1.3 * t);
    };
    const Scene scene = sceneOf({point("p", {1000.1, 0})}, {{"spring", Spring{{"p"}, 10, 1000, 0.1}}}, 1);
    return withData(scene, madeUpRun(truth, 52, 1560, 1), "p.x",
                    {"spring.stiffness", "spring.damping", "p.position_x", "p.velocity_x", "data.offset"});
}

inline Scene bouncesToFit(double restitution, double guess, unsigned seed = 1) {
    const auto truth = [=](double t) { return 0.1 + bounceHeight(t, 1, restitution); };
    const Scene scene = sceneOf({plane(), disc("ball", 0.1, {0, 1.4}, {.restitution = guess})}, {gravity()}, 1);
    return withData(scene, madeUpRun(truth, 2.5, 300, 0.002, seed), "ball.y",
                    {"ball.restitution", "ball.position_y", "ball.velocity_y", "gravity.acceleration_y"});
}

} // namespace impetus::test
