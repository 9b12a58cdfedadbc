#include "ui/player/chart_player.h"

#include <QAreaSeries>
#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QLineSeries>

namespace impetus::ui {
namespace {

QCategoryAxis* axisOf(const std::vector<double>& lines, double length, const Pen& grid) {
    auto* axis = new QCategoryAxis;
    axis->setRange(0, length);
    axis->setStartValue(-1);
    axis->setLabelsVisible(false);
    axis->setLineVisible(false);
    axis->setGridLinePen(toQt(grid));
    for (const double place : lines) {
        axis->append(QString::number(axis->count()), place);
    }
    return axis;
}

QLineSeries* lineOf(const Polyline& points, const Rect& area) {
    QList<QPointF> line;
    for (const Vec2 point : points) {
        line.emplaceBack(point.x - area.left(), area.bottom() - point.y);
    }
    auto* series = new QLineSeries;
    series->replace(line);
    return series;
}

QAbstractSeries* seriesOf(const Drawing::Axes::Series& curve, const Rect& area) {
    QLineSeries* line = lineOf(curve.points, area);
    if (!curve.fill.isVisible()) {
        line->setPen(toQt(curve.pen));
        return line;
    }
    auto* band = new QAreaSeries(line, lineOf(curve.lower, area));
    band->upperSeries()->setParent(band);
    band->lowerSeries()->setParent(band);
    band->setBrush(toQt(curve.fill));
    band->setPen(toQt(curve.pen));
    return band;
}

} // namespace

// The chart's axes measure pixels. Its own scaling and labelling fail on the tiny and huge spans that are common here,
// so it is given finished grids and curves.
void playWithQtCharts(QPainter& painter, const Drawing::Axes& axes) {
    QGraphicsScene scene;
    scene.setItemIndexMethod(QGraphicsScene::NoIndex);
    QChart chart;
    chart.legend()->hide();
    chart.setBackgroundVisible(false);
    chart.setMargins({});
    chart.layout()->setContentsMargins(0, 0, 0, 0);
    QCategoryAxis* x = axisOf(axes.x, axes.area.width(), axes.grid);
    QCategoryAxis* y = axisOf(axes.y, axes.area.height(), axes.grid);
    chart.addAxis(x, Qt::AlignBottom);
    chart.addAxis(y, Qt::AlignLeft);
    for (const Drawing::Axes::Series& curve : axes.series) {
        QAbstractSeries* series = seriesOf(curve, axes.area);
        chart.addSeries(series);
        series->attachAxis(x);
        series->attachAxis(y);
    }
    const QRectF whole = toQt(Rect({}, axes.area.bottomRight() + Vec2{50, 50}));
    scene.addItem(&chart);
    chart.setPlotArea(toQt(axes.area));
    chart.setGeometry(whole);
    chart.layout()->activate();
    scene.render(&painter, whole, whole);
}

} // namespace impetus::ui
