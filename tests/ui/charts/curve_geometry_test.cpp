#include "tests/support/suite.h"
#include "ui/charts/curve_geometry.h"

#include <numbers>
#include <random>

namespace impetus::test {
namespace {

constexpr QRectF chartBox(50, 20, 600, 200);

double distanceToLine(QPointF point, const QPolygonF& line) {
    double least = std::numeric_limits<double>::infinity();
    for (qsizetype i = 1; i < line.size(); ++i) {
        const QPointF along = line[i] - line[i - 1];
        const double fraction = QPointF::dotProduct(point - line[i - 1], along) / QPointF::dotProduct(along, along);
        least = std::min(least, QLineF(point, line[i - 1] + std::clamp(fraction, 0.0, 1.0) * along).length());
    }
    return least;
}

std::vector<QPointF> waveAcross(int samples, double periods, double amplitude) {
    std::vector<QPointF> points;
    for (int i = 0; i <= samples; ++i) {
        const double fraction = static_cast<double>(i) / samples;
        points.emplace_back(50 + 600 * fraction, 120 + amplitude * std::sin(2 * std::numbers::pi * periods * fraction));
    }
    return points;
}

} // namespace

class CurveGeometryTest : public QObject {
    Q_OBJECT

private slots:
    void clippingKeepsWhatIsInsideAndInventsNothing() {
        std::mt19937 random(2);
        std::uniform_real_distribution<double> place(-400, 1000);
        for (int trial = 0; trial < 500; ++trial) {
            std::vector<QPointF> line(8);
            std::ranges::generate(line, [&] { return QPointF{place(random), place(random) / 3}; });
            const std::vector<QPolygonF> pieces = clipLine(line, chartBox);
            const QPolygonF whole(QList<QPointF>(line.begin(), line.end()));
            for (const QPolygonF& piece : pieces) {
                for (qsizetype i = 1; i < piece.size(); ++i) {
                    QVERIFY(chartBox.contains(piece[i - 1]) && chartBox.contains(piece[i]));
                    VERIFY_NEAR(distanceToLine((piece[i - 1] + piece[i]) / 2, whole), 0, 1e-9);
                }
            }
            for (std::size_t i = 1; i < line.size(); ++i) {
                const QPointF probe = 0.3 * line[i - 1] + 0.7 * line[i];
                const auto passes = [&](const QPolygonF& piece) { return distanceToLine(probe, piece) < 1e-9; };
                QCOMPARE(std::ranges::any_of(pieces, passes), chartBox.contains(probe));
            }
        }
    }

    void aVeryFarPointLeavesStraightUp() {
        const std::vector<QPointF> line{{100, 100}, {200, -1e100}, {300, 1e100}};
        const std::vector<QPolygonF> pieces = clipLine(line, chartBox);
        QCOMPARE(pieces, (std::vector{QPolygonF(QList<QPointF>{{100, 100}, {100, 20}}),
                                      QPolygonF(QList<QPointF>{{250, 20}, {250, 220}})}));
    }

    void aMissingPointBreaksTheLine() {
        const std::vector<QPointF> line{{60, 30}, {70, 30}, {80, qQNaN()}, {90, 30}, {100, 30}, {qInf(), 30}};
        QCOMPARE(clipLine(line, chartBox), (std::vector{QPolygonF(QList<QPointF>{{60, 30}, {70, 30}}),
                                                        QPolygonF(QList<QPointF>{{90, 30}, {100, 30}})}));
    }

    void simplifyingStaysWithinItsTolerance() {
        std::mt19937 random(3);
        std::normal_distribution<double> step;
        QPolygonF walk{QPointF()};
        for (int i = 0; i < 1500; ++i) {
            walk << walk.back() + QPointF{step(random), step(random)};
        }
        const QPolygonF simple = simplifyLine(walk, 2);
        QVERIFY(simple.size() < walk.size() / 3 && simple.front() == walk.front() && simple.back() == walk.back());
        QVERIFY(std::ranges::all_of(walk, [&](QPointF point) { return distanceToLine(point, simple) <= 2; }));
    }

    void aPathThatDoublesBackKeepsItsTurn() {
        const QPolygonF bounce({{0, 10}, {0, 50}, {0, 100}, {0, 60}, {0, 30}});
        QCOMPARE(simplifyLine(bounce, 0.25), QPolygonF(QList<QPointF>{{0, 10}, {0, 100}, {0, 30}}));
    }

    void aSlowOscillationIsALineAndAFastOneABand() {
        const CurveShape slow = shapeOfGraph(waveAcross(50'000, 10, 80), chartBox, 4);
        QVERIFY(slow.bands.empty() && slow.lines.size() == 1 && slow.lines[0].size() < 600);

        const CurveShape fast = shapeOfGraph(waveAcross(50'000, 997, 80), chartBox, 4);
        QCOMPARE(fast.bands.size(), 1U);
        VERIFY_NEAR(fast.bands[0].upper.boundingRect().bottom(), 40, 1);
        VERIFY_NEAR(fast.bands[0].lower.boundingRect().top(), 200, 1);
        VERIFY_NEAR(fast.bands[0].upper.boundingRect().width(), 600, 4);
    }

    void aSingleSpikeSurvives() {
        std::vector<QPointF> points = waveAcross(100'000, 1, 10);
        points[43'210].setY(25);
        QCOMPARE(shapeOfGraph(points, chartBox, 4).lines.at(0).boundingRect().top(), 25);
    }

    void aTangledPathBecomesSpecksOnIt() {
        std::vector<QPointF> orbit(100'000);
        for (int i = 0; i < std::ssize(orbit); ++i) {
            orbit[i] = chartBox.center() + 90 * QPointF(std::cos(i), std::sin(i));
        }
        const CurveShape shape = shapeOfPath(orbit, chartBox, 4);
        QVERIFY(shape.lines.empty() && shape.specks.size() > 250 && shape.specks.size() < 500);
        for (const QPointF& speck : shape.specks) {
            VERIFY_NEAR(QLineF(speck, chartBox.center()).length(), 90, 1e-9);
        }
    }

    void aLayerThatSwingsTooFastShowsItsMean() {
        const QPolygonF edge = edgeOfLayer(waveAcross(60'000, 6001, 80), chartBox, 2);
        VERIFY_NEAR(edge.boundingRect().top(), 120, 4);
        VERIFY_NEAR(edge.boundingRect().bottom(), 120, 4);
    }

    void aLayerThatLeavesTheBoxRunsAlongItsEdge() {
        const std::vector<QPointF> rising{{50, 220}, {650, -380}};
        QCOMPARE(edgeOfLayer(rising, chartBox, 1), QPolygonF(QList<QPointF>{{50, 220}, {250, 20}, {650, 20}}));
    }
};

IMPETUS_SUITE(CurveGeometryTest)

} // namespace impetus::test

#include "curve_geometry_test.moc"
