#pragma once

#include "tests/ui/editor/editor_driver.h"
#include "ui/charts/chart_view.h"

// The first chart, worked with the mouse.
namespace impetus::test {

inline void showChart(EditorDriver& user, const QString& name) {
    if (!user.parts().charts->isVisible()) {
        user.click("Charts");
    }
    user.click("Chart shown");
    user.settle();
    user.choose(name);
    user.activate();
    user.settle();
}

inline void clickTool(EditorDriver& user, const QString& name) {
    QTest::mouseMove(user.window.windowHandle(), {1, 1});
    QTest::mouseMove(user.window.windowHandle(), user.find<ChartView>("Chart:").mapTo(&user.window, QPoint(200, 10)));
    user.click(name);
}

inline void addToChart(EditorDriver& user, const QStringList& path) {
    clickTool(user, "Add to the chart");
    for (const QString& entry : path) {
        user.choose(entry);
    }
    user.activate();
    user.settle();
}

inline std::vector<Polyline> resultCurves(EditorDriver& user) {
    const Figure figure = user.parts().charts->figures().front();
    std::vector<Polyline> curves;
    for (const Curve& curve : figure.curves) {
        if (curve.role == CurveRole::Result) {
            curves.push_back(curve.points);
        }
    }
    return curves;
}

} // namespace impetus::test
