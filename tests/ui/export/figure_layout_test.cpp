#include "core/analysis/recording/watched_body.h"
#include "core/analysis/runs/physics_view.h"
#include "core/view/plots/plot_content.h"
#include "core/view/plots/present_drawing.h"
#include "core/view/stage/stage_picture.h"
#include "tests/support/suite.h"
#include "tests/ui/charts/chart_fixtures.h"
#include "ui/export/picture_file.h"
#include "ui/files/lessons.h"
#include "ui/files/scene_file.h"

#include <numbers>
#include <numeric>
#include <set>

namespace impetus::test {
namespace {

Sheet sheetOfScene(const Scene& scene) {
    const auto results = computeResults(shownScene(scene));
    std::vector<Figure> figures;
    for (const Chart& chart : chartsOf(results->scene)) {
        ChartSource source{results, watchedBody(scene)};
        if (needOf(chart) == ChartNeed::Study) {
            source.study = std::make_shared<const ConvergenceStudy>(studyConvergence(results->scene).value());
        } else if (needsSurvey(chart)) {
            source.survey.points = std::make_shared<const Survey>(surveyOf(results->scene, chart).value());
        }
        figures.push_back(buildFigure(chart, source));
    }
    return sheetOf(*results, std::move(figures));
}

/// Points of all that a trace draws, a pixel apart.
Polyline inkOf(const Trace& trace) {
    Polyline ink = trace.shape.specks;
    const auto follow = [&](const Polyline& line) { std::ranges::copy(beadsOf(line, 1), std::back_inserter(ink)); };
    std::ranges::for_each(trace.shape.lines, follow);
    for (const Band& band : trace.shape.bands) {
        follow(band.upper);
        follow(band.lower);
    }
    for (const Vec2 marker : trace.markers) {
        for (const Vec2 way : {Vec2{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
            ink.push_back(marker + trace.markerSize / 2 * way);
        }
    }
    return ink;
}

double distanceBetween(const Rect& box, const Polyline& ink) {
    double least = HUGE_VAL;
    for (const Vec2 point : ink) {
        least = std::min(least, length(point - heldWithin(point, box)));
    }
    return least;
}

/// All that is wrong with a sheet at one size.
class Proofreader {
public:
    Proofreader(const Sheet& sheet, const std::string& size) : m_page({}, pictureSizeOf(size)->pixels) {
        const SheetLayout layout(sheet, m_page);
        const Board& board = layout.board;
        m_texts = layout.heading;
        m_texts.insert(m_texts.end(), board.legend.labels.begin(), board.legend.labels.end());
        m_texts.push_back(board.notes);
        for (std::size_t i = 0; i < sheet.figures.size(); ++i) {
            readChart(sheet.figures[i], board.charts[i]);
        }
        checkTexts();
        expect(sheet.title);
        for (const Words& lines : {sheet.parameters, sheet.warnings}) {
            std::ranges::for_each(lines, [this](const std::string& line) { expect(line); });
        }
        std::ranges::for_each(sheet.figures, [this](const Figure& figure) { checkNothingIsDropped(figure); });
    }

    QStringList faults;

private:
    void require(bool holds, const std::string& subject, const std::string& fault) {
        if (!holds) {
            faults << QString::fromStdString(joined({inQuotes(subject), fault}));
        }
    }

    void readChart(const Figure& figure, const PlacedAxes& placed) {
        const Plot plot = plotOf(placed.axes, figure);
        const Vec2 shift = placed.cell.topLeft();
        require(figure.message.empty(), figure.message, "stands in for a chart");
        require(plot.annotations.size() == figure.slopes.size(), figure.title, "lacks a triangle");
        for (const AxisScale* scale : {&plot.x, &plot.y}) {
            const auto isLabelled = [](const Tick& tick) { return !tick.label.empty(); };
            require(std::ranges::count_if(scale->ticks, isLabelled) >= 2, scale->title, "has no scale");
            m_expected.push_back(scale->title);
        }
        std::vector<Caption> own = plot.captions;
        for (int pane = 0; pane < std::ssize(plot.verdicts); ++pane) {
            own.push_back(verdictOf(plot, figure, pane, plot.verdicts[pane]));
        }
        std::ranges::transform(plot.annotations, std::back_inserter(own), &Annotation::caption);
        std::ranges::transform(plot.endValues, std::back_inserter(own), &Annotation::caption);
        for (Caption& caption : own) {
            require(Rect({}, plot.size).adjusted(-1, -1, 1, 1).contains(caption.box), caption.text, "leaves its chart");
            caption.box = caption.box.translated(shift);
            m_texts.push_back(caption);
        }
        for (const Trace& trace : plot.traces) {
            std::ranges::transform(inkOf(trace), std::back_inserter(m_ink),
                                   [shift](Vec2 point) { return point + shift; });
        }
        std::ranges::for_each(plot.endValues, [&](const Annotation& value) { checkValue(value, plot, figure); });
    }

    /// A value's leader counts as part of its curve, and so does another curve that ends with the same value.
    void checkValue(const Annotation& value, const Plot& plot, const Figure& figure) {
        const Trace& own = plot.traces[value.trace];
        Polyline ink = inkOf(own);
        for (const Drawing::Path& leader : value.lines) {
            require(std::abs(leader.points.front().y -
                             plot.pixelOf(own.pane, figure.curves[*own.curve].points.back()).y) < 1e-6,
                    value.caption.text, "has a leader that is not level with its curve's end");
            ink.push_back(leader.points.back());
        }
        for (const Trace& other : plot.traces) {
            if (other.role == CurveRole::Result && other.pane == own.pane &&
                figure.curves[*other.curve].endValue != figure.curves[*own.curve].endValue) {
                require(distanceBetween(value.caption.box, ink) <= distanceBetween(value.caption.box, inkOf(other)),
                        value.caption.text, "is nearer to another curve");
            }
        }
    }

    void checkTexts() {
        std::erase_if(m_texts, [](const Caption& caption) { return caption.text.empty(); });
        for (auto text = m_texts.begin(); text != m_texts.end(); ++text) {
            const Vec2 size = text->font.sizeOf(text->text);
            const Rect box = Rect::about(text->box.centre(), text->turned ? Vec2{size.y, size.x} : size);
            require(m_page.contains(box) && text->text.find("…") == std::string::npos, text->text, "is cut off");
            require(text->font.pixels >= 8, text->text, "is too small to read");
            require(std::ranges::none_of(m_ink, [&](Vec2 point) { return box.contains(point); }), text->text,
                    "covers a curve");
            for (auto other = m_texts.begin(); other != text; ++other) {
                require(!other->box.adjusted(0.5, 0.5, -0.5, -0.5).intersects(box), text->text,
                        "overprints " + other->text);
            }
            m_words += onOneLine(text->text).append(" ");
        }
    }

    void expect(const std::string& text) {
        require(m_words.find(onOneLine(text)) != std::string::npos, text, "is dropped");
    }

    void checkNothingIsDropped(const Figure& figure) {
        Words wanted = std::exchange(m_expected, {});
        wanted.insert(wanted.end(), figure.panes.begin(), figure.panes.end());
        wanted.push_back(figure.isTitled ? figure.title : "");
        wanted.push_back(figure.note.substr(figure.note.rfind(". ") + 1));
        for (const Curve& curve : figure.curves) {
            if (curve.role == CurveRole::Result) {
                wanted.insert(wanted.end(), {curve.label, curve.series, curve.finding,
                                             curve.endValue.substr(0, curve.endValue.find(' '))});
            }
        }
        std::ranges::transform(figure.marks, std::back_inserter(wanted), &Mark::label);
        for (const std::string& text : std::set(wanted.begin(), wanted.end())) {
            expect(text);
        }
    }

    Rect m_page;
    std::vector<Caption> m_texts;
    Polyline m_ink;
    std::string m_words;
    Words m_expected;
};

/// CIE L*a*b*, as an eye without green cones sees it, by the matrix of Machado, Oliveira and Fernandes (2009).
std::array<double, 3> seenInDeuteranopia(const Colour& colour) {
    using Triple = std::array<double, 3>;
    const auto times = [](const std::array<Triple, 3>& rows, const Triple& v) {
        Triple product{};
        std::ranges::transform(rows, product.begin(), [&](const Triple& row) {
            return std::clamp(std::inner_product(row.begin(), row.end(), v.begin(), 0.0), 0.0, 1.0);
        });
        return product;
    };
    const auto linear = [&](int shift) {
        return std::pow(((colour.rgb >> shift & 0xff) / 255.0 + 0.055) / 1.055, 2.4);
    };
    const Triple seen = times({{{0.3673, 0.8606, -0.2280}, {0.2801, 0.6725, 0.0474}, {-0.0118, 0.0429, 0.9689}}},
                              {linear(16), linear(8), linear(0)});
    const auto [x, y, z] =
        times({{{0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}}}, seen);
    return {116 * std::cbrt(y) - 16, 500 * (std::cbrt(x) - std::cbrt(y)), 200 * (std::cbrt(y) - std::cbrt(z))};
}

std::set<Colour> coloursIn(const Drawing& drawing) {
    std::set<Colour> colours;
    for (const Drawing::Item& item : drawing.items) {
        if (const auto* group = std::get_if<Drawing::Group>(&item)) {
            colours.merge(coloursIn({group->items}));
        } else if (const auto* area = std::get_if<Drawing::Area>(&item)) {
            colours.insert(area->pen.colour);
        }
    }
    return colours;
}

} // namespace

class FigureLayoutTest : public QObject {
    Q_OBJECT

private slots:
    void everyLessonIsCleanOnAPhoneOnASlideAndInAColumn() {
        QStringList faults;
        for (const QString& id : shippedIds()) {
            const Sheet sheet = sheetOfScene(loadScene(id));
            for (const char* size : {"360x640", "1600x900", "86x110 mm"}) {
                faults += Proofreader(sheet, size)
                              .faults.replaceInStrings(QRegularExpression("^"), id + " at " + size + ": ");
            }
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join(u'\n')));
    }

    void theLegendIsCleanWhereverItIsPut() {
        for (const char* id : {"drag", "atwood", "order"}) {
            Sheet sheet = sheetOfScene(loadScene(id));
            for (const char* place : {"top", "bottom", "right", "inside"}) {
                sheet.style.legend = place;
                const QStringList faults = Proofreader(sheet, "170x100 mm").faults;
                QVERIFY2(faults.isEmpty(), qPrintable(faults.join(u'\n') + place));
            }
        }
    }

    void inAColumnTheCurvesGetThreeQuartersOfTheHeight() {
        Sheet sheet = sheetOfScene(loadScene("drag"));
        sheet.style = {.parameterLine = false, .showsTitle = false};
        const Rect page({}, pictureSizeOf("86x90 mm")->pixels);
        const SheetLayout layout(sheet, page);
        double height = 0;
        for (const auto& [cell, axes] : layout.board.charts) {
            height += axes.area().height();
            QCOMPARE(axes.x, layout.board.charts.front().axes.x);
            QCOMPARE(axes.area().left(), layout.board.charts.front().axes.area().left());
        }
        QVERIFY2(height >= 0.75 * page.height(), qPrintable(QString::number(height / page.height())));
    }

    void aColourMeansOneThingOnTheStageAndOnEveryChart() {
        const Scene scene = shownScene(loadScene("collision"));
        const Sheet sheet = sheetOfScene(scene);
        const Board board = SheetLayout(sheet, {0, 0, 1600, 900}).board;
        for (std::size_t i = 0; i < sheet.figures.size(); ++i) {
            QCOMPARE(sheet.figures[i].panes, (Words{"Elastic", "Inelastic"}));
            for (const Curve& curve : sheet.figures[i].curves) {
                const Colour colour =
                    curve.label == "total" ? Theme().exact : Theme().lane(curve.label == "left" ? 0 : 1);
                QCOMPARE(board.charts[i].axes.colourOf(curve), colour);
            }
        }
        // The first lane has a cart of each colour.
        const Drawing stage = pictureOf({computeResults(scene), stageOptionsFor(scene)}, {0, 0, 800, 450}, Theme(), 0);
        const std::set<Colour> carts = coloursIn({{stage.items.at(1)}});
        QVERIFY(carts.contains(Theme().lane(0)) && carts.contains(Theme().lane(1)));
    }

    void curvesThatCoincideAllShowInTheirOwnColours() {
        Scene scene = coastingBall(0.01);
        scene.lanes.assign(limits::lanes, {"rk4", 0.01});
        scene.view.physics = false;
        const Figure figure = chartOf(scene, "x");
        const Plot plot = layOut(figure, {1200, 600}, Theme());
        for (std::size_t lane = 0; lane + 1 < limits::lanes; ++lane) {
            QVERIFY(std::ranges::count(plot.stripes, Theme().lane(lane),
                                       [](const auto& stripe) { return stripe.pen.colour; }) > 1200 / 18 / 8 - 2);
            QCOMPARE(plot.traces[lane].pen.width, plot.traces[lane + 1].pen.width);
            QVERIFY(length(plot.traces[lane].markers.at(0) - plot.traces[lane + 1].markers.at(0)) > plot.markerSize());
        }
    }

    void noTwoLanesAreAlikeInDeuteranopia() {
        for (const Theme& theme : {Theme(), Theme(ThemeKind::Dark)}) {
            for (std::size_t lane = 1; lane < limits::lanes; ++lane) {
                for (std::size_t other = 0; other < lane; ++other) {
                    const auto [l, a, b] = seenInDeuteranopia(theme.lane(lane));
                    const auto [m, c, d] = seenInDeuteranopia(theme.lane(other));
                    // About 2 is only just seen.
                    QVERIFY2(std::hypot(l - m, a - c, b - d) > 20,
                             qPrintable(QString("%1 and %2").arg(lane).arg(other)));
                }
            }
        }
    }

    void thePhysicsViewHasDegreesAndSavedLimitsStayInRadians() {
        Scene scene = coastingBall();
        scene.bodies[0].spin = std::numbers::pi / 4;
        scene.forces.clear();
        scene.view.physics = true;
        const ChartSource source{computeResults(shownScene(scene)), 0};
        const Figure figure = buildFigure({.id = "angle", .yAxis = {.max = 2 * std::numbers::pi}}, source);
        VERIFY_NEAR(figure.curves[0].points.back().y, 180, 1e-9);
        const Plot plot = layOut(figure, {800, 300}, Theme());
        VERIFY_NEAR(plot.y.range.high, 360, 1e-9);
        QVERIFY(plot.y.title.ends_with("(°)") && std::ranges::count(plot.y.ticks, "90", &Tick::label) == 1);
        // A label that was saved with a scene stays true.
        VERIFY_NEAR(buildFigure({.id = "angle", .yAxis = {.label = "θ (rad)"}}, source).curves[0].points.back().y,
                    std::numbers::pi, 1e-9);
    }

    void anEndValueHasNoRoundOff() {
        Scene scene = shownScene(loadScene("projectile"));
        for (const Curve& curve : buildFigure({.id = "y", .endValues = "y"}, {computeResults(scene), 0}).curves) {
            QCOMPARE(curve.endValue, "0 m");
        }
    }
};

IMPETUS_SUITE(FigureLayoutTest)

} // namespace impetus::test

#include "figure_layout_test.moc"
