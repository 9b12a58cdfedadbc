#pragma once

#include "core/integrators/catalogue.h"

#include <QTest>

Q_DECLARE_METATYPE(impetus::Lane)

namespace impetus::test {

/// A row for every method, with its textbook order. The custom one is Kutta's third-order method.
inline void addMethodRows() {
    QTest::addColumn<Lane>("lane");
    QTest::addColumn<int>("order");
    const std::vector<std::pair<const char*, int>> orders{{"explicit-euler", 1},
                                                          {"symplectic-euler", 1},
                                                          {"verlet", 2},
                                                          {"midpoint", 2},
                                                          {"heun", 2},
                                                          {"rk4", 4},
                                                          {"dormand-prince", 5},
                                                          {"backward-euler", 1},
                                                          {"linearised-euler", 1},
                                                          {"implicit-midpoint", 2},
                                                          {"trapezoidal", 2},
                                                          {"gauss4", 4},
                                                          {"radau5", 5},
                                                          {"automatic", 5}};
    QCOMPARE(orders.size() + 1, methods().size());
    for (const auto& [id, order] : orders) {
        QTest::newRow(id) << Lane{id} << order;
    }
    const Tableau kutta{{{0, 0, 0}, {0.5, 0, 0}, {-1, 2, 0}}, {1.0 / 6, 2.0 / 3, 1.0 / 6}};
    QTest::newRow("custom") << Lane{.integrator = "custom", .tableau = kutta} << 3;
}

} // namespace impetus::test
