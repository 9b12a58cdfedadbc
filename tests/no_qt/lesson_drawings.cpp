// Builds the stage and the charts of every lesson as a browser would: with no Qt, and with no threads.
// They are in a made-up language, so that any English which bypasses the catalogue shows.

#include "core/analysis/runs/physics_view.h"
#include "core/base/numerics/workers.h"
#include "core/scene/json/scene_reader.h"
#include "core/view/figures/chart_catalogue.h"
#include "core/view/plots/plot_drawing.h"
#include "core/view/sheets/sheet.h"
#include "core/view/stage/stage_picture.h"
#include "tests/support/made_up_language.h"

#include <filesystem>
#include <fstream>
#include <iostream>

namespace impetus::test {
namespace {

/// A drawing's items, out of their groups.
struct Contents {
    explicit Contents(const Drawing& drawing) { (*this)(Drawing::Group{drawing.items}); }

    void operator()(const Drawing::Path& path) { add(path.points); }
    void operator()(const Drawing::Area& area) {
        std::ranges::for_each(area.loops, [&](const Polyline& loop) { add(loop); });
    }
    void operator()(const Drawing::Lines& batch) {
        std::ranges::for_each(batch.lines, [&](const Line& line) { add({line.from, line.to}); });
    }
    void operator()(const Drawing::Disc& disc) {
        add({disc.centre});
        discs.push_back(disc);
    }
    void operator()(const Drawing::Boxes& batch) {
        std::ranges::for_each(batch.boxes, [&](const Rect& box) { add({box.topLeft(), box.bottomRight()}); });
    }
    void operator()(const Drawing::Text& text) {
        points.push_back(text.place);
        words += text.text + ' ';
    }
    void operator()(const Drawing::Axes& found) { axes.push_back(found); }
    void operator()(const Drawing::Group& group) {
        views += group.clip ? 1 : 0;
        std::ranges::for_each(group.items, [&](const Drawing::Item& item) { std::visit(*this, item); });
    }

    void add(const Polyline& more) { points.insert(points.end(), more.begin(), more.end()); }
    bool says(const std::string& text) const { return words.find(onOneLine(text)) != std::string::npos; }

    Polyline points;
    std::string words;
    std::vector<Drawing::Disc> discs;
    std::vector<Drawing::Axes> axes;
    std::size_t views = 0;
};

bool isWithin(const Polyline& points, const Rect& box, double margin) {
    return std::ranges::all_of(points,
                               [&](Vec2 p) { return box.adjusted(-margin, -margin, margin, margin).contains(p); });
}

void require(bool holds, const std::string& what) {
    if (!holds) {
        throw std::runtime_error(what);
    }
}

const Rect slide(0, 0, 1280, 720);

void checkStage(const std::shared_ptr<const Results>& results, EnglishFinder& english) {
    const StageDrawing stage(results, stageOptionsFor(results->scene));
    const Contents first(pictureOf(stage, slide, Theme(), 0));
    require(first.views == (results->scene.view.overlay ? 1 : results->lanes.size()), "a view for each lane");
    for (const LaneResult& lane : results->lanes) {
        require(first.says(lane.label), "the label of each lane");
    }
    for (const Body& body : results->scene.bodies) {
        require(body.fixed || first.says(body.label), "the label of " + body.name);
    }
    for (const double share : {0.0, 0.5, 1.0}) {
        const Contents drawn(pictureOf(stage, slide, Theme(), share * results->until));
        // An arrow's head may overhang.
        require(isWithin(drawn.points, slide, 30), "a stage within its bounds");
        english.look(drawn.words);
    }
}

void checkChart(const Chart& chart, const std::shared_ptr<const Results>& results, EnglishFinder& english) {
    ChartSource source{results, stageOptionsFor(results->scene).body};
    if (needOf(chart) == ChartNeed::Study) {
        source.study = std::make_shared<const ConvergenceStudy>(studyConvergence(results->scene).value());
    } else if (needsSurvey(chart)) {
        source.survey.points = std::make_shared<const Survey>(surveyOf(results->scene, chart).value());
    }
    const Figure figure = buildFigure(chart, source);
    const Plot plot = layOut(figure, slide.size(), Theme());
    const Contents drawn(drawingOf(plot));
    require(!drawn.axes.empty(), "axes for " + figure.title + ", and not: " + figure.message);
    english.look(drawn.words);
    const Drawing::Axes& axes = drawn.axes.front();
    const auto isWritten = [&](const std::string& text) { return drawn.says(text.substr(0, text.find('$'))); };
    require(isWritten(figure.x.name) && isWritten(figure.y.name), "the titles of " + figure.title);
    require(axes.x.size() >= 2 && axes.y.size() >= 2 && isWithin(drawn.points, slide, 0),
            "a scale for " + figure.title);
    for (const Drawing::Axes& pane : drawn.axes) {
        for (const Drawing::Axes::Series& series : pane.series) {
            require(isWithin(series.points, pane.area, 0.1) && isWithin(series.lower, pane.area, 0.1),
                    "curves within " + figure.title);
        }
    }
    for (const Curve& curve : figure.curves) {
        require(curve.role != CurveRole::Result || drawn.says(curve.label), "a key for " + curve.label);
    }
    const auto isLine = [](const Curve& curve) { return !curve.isScattered && !curve.isPresent; };
    const auto isOnAxes = [&](Vec2 point) { return axes.area.adjusted(1, 1, -1, -1).contains(point); };
    require(std::ranges::any_of(figure.curves, isLine) ? !axes.series.empty()
                                                       : std::ranges::count_if(drawn.points, isOnAxes) > 10,
            "curves or points in " + figure.title);
}

void checkLesson(const Scene& scene) {
    const auto results = computeResults(shownScene(scene));
    EnglishFinder english(scene);
    checkStage(results, english);
    for (const Chart& chart : chartsOf(results->scene)) {
        checkChart(chart, results, english);
    }
    const Sheet sheet = sheetOf(*results, {});
    english.look(joined(sheet.parameters) + ' ' + joined(sheet.warnings));
    require(english.found.empty(), "a translation of " + english.found);
}

/// At 3 m/s a ball of radius 0.5 m goes twelve radii in 2 s, and its place against time is one straight line.
void checkAgainstTheory() {
    const auto results =
        computeResults({.duration = 2,
                        .lanes = {{"rk4", 0.01}},
                        .bodies = {{.name = "ball", .shape = {ShapeType::Disc, 0.5}, .velocity = {3, 0}}}});
    const auto ballAt = [&](double time) {
        const Contents drawn(pictureOf({results, {.ghost = false}}, slide, Theme(), time));
        return std::ranges::max(drawn.discs, {}, &Drawing::Disc::radius);
    };
    require(length(ballAt(2).centre - ballAt(0).centre - Vec2{12 * ballAt(0).radius, 0}) < 1e-6,
            "a ball that moves to scale");
    require(ballAt(0).pen.colour == Theme().lane(0), "a ball in its lane's colour");

    const Plot plot = layOut(buildFigure(Chart{.id = "x"}, {results, 0}), slide.size(), Theme());
    const auto placeOf = [&](const char* label) {
        return std::ranges::find(plot.captions, label, &Caption::text)->box.centre();
    };
    const Polyline line = Contents(drawingOf(plot)).axes.at(0).series.at(0).points;
    const Vec2 end{placeOf("2.0").x, placeOf("6").y};
    require(line.size() == 2 && length(line.back() - end) < 1, "a line that ends at 2 s and 6 m");
}

int checkAll(const std::filesystem::path& lessons) {
    setThreaded(false);
    const MadeUpLanguage language;
    int checked = 0;
    int failed = 0;
    const auto attempt = [&](const std::string& name, const std::function<void()>& check) {
        try {
            check();
            ++checked;
        } catch (const std::exception& error) {
            std::cout << name << " lacks " << error.what() << '\n';
            ++failed;
        }
    };
    for (const auto& file : std::filesystem::directory_iterator(lessons)) {
        if (file.path().extension() == ".json") {
            attempt(file.path().filename().string(), [&] {
                std::ifstream in(file.path(), std::ios::binary);
                checkLesson(withoutProse(readScene(std::string(std::istreambuf_iterator<char>(in), {}))));
            });
        }
    }
    std::cout << checked << " lessons are drawn.\n";
    failed += checked == 0 ? 1 : 0;
    attempt("A coasting ball", checkAgainstTheory);
    return failed;
}

} // namespace
} // namespace impetus::test

int main(int argc, char** argv) {
    return argc == 2 && impetus::test::checkAll(argv[1]) == 0 ? 0 : 1;
}
