#pragma once

#include "core/view/plots/board.h"
#include "tests/support/suite.h"
#include "ui/charts/chart_panel.h"
#include "ui/player/player.h"

namespace impetus::test {

/// A ball that coasts from 5 m/s, under explicit Euler, backward Euler and RK4.
inline Scene coastingBall(double dt = 0.4, double beta = 1, double duration = 4) {
    Scene scene{.title = "Coasting", .duration = duration};
    scene.lanes = {{"explicit-euler", dt}, {"backward-euler", dt}, {"rk4", dt}};
    scene.bodies = {{.name = "ball", .shape = {ShapeType::Disc, 0.25}, .velocity = {5, 0}}};
    scene.forces = {{"air", LinearDrag{beta}}};
    return scene;
}

/// A mass of 1 kg, let go 1 m out on a spring with ω = 2 rad/s.
inline Scene massOnSpring(std::vector<Lane> lanes, double duration = 6) {
    Scene scene{.duration = duration, .lanes = std::move(lanes)};
    scene.bodies = {{.name = "bob", .position = {1, 0}}};
    scene.forces = {{"spring", Spring{{"bob"}, 4, 0.0}}};
    return scene;
}

inline Figure chartOf(const Scene& scene, std::string_view id, int body = 0) {
    return buildFigure({std::string(id)}, {computeResults(scene), body});
}

/// Shows a scene as the window would, and waits for its figures.
inline bool showInPanel(ChartPanel& panel, const Scene& scene) {
    panel.setResults(computeResults(scene));
    return QTest::qWaitFor([&] { return !panel.isBusy(); }, 60'000);
}

/// How many pixels in a part of a picture are close to a colour.
inline int pixelsLike(const QImage& picture, const Colour& wanted, QRect part = {}) {
    const QColor colour = toQt(wanted);
    part = part.isNull() ? picture.rect() : part & picture.rect();
    int count = 0;
    for (int y = part.top(); y <= part.bottom(); ++y) {
        for (int x = part.left(); x <= part.right(); ++x) {
            const QRgb pixel = picture.pixel(x, y);
            const int difference = std::abs(qRed(pixel) - colour.red()) + std::abs(qGreen(pixel) - colour.green()) +
                                   std::abs(qBlue(pixel) - colour.blue());
            count += difference < 24 ? 1 : 0;
        }
    }
    return count;
}

} // namespace impetus::test
