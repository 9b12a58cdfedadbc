#include "core/edit/formulas.h"
#include "core/edit/snapping.h"
#include "core/edit/tracks.h"
#include "core/scene/schema/key_formulas.h"
#include "ui/editor/tools/gesture_tool.h"
#include "ui/editor/tools/tools.h"

namespace impetus::ui {
namespace {

template <std::vector<Vec2> (*shape)()>
Drawn drawReadyTrack(Scene& scene, const Gesture& gesture) {
    const double grid = gridOf(gesture.to);
    const Vec2 bottom = roundTo(gesture.from.world, grid);
    const double scale = gesture.isClick() ? gesture.roundLength(55) : length(gesture.to.world - bottom) / 2;
    std::vector<Vec2> points = shape();
    for (Vec2& point : points) {
        point = roundTo(scale * point, roundStep(scale / 1000));
    }
    Body track = trackThrough(points);
    track.position = bottom;
    return placeScenery(scene, track, "track");
}

template <std::vector<Vec2> (*shape)()>
std::unique_ptr<EditTool> makeReadyTrackTool(Workbench& bench, const QString& name, Qt::Key key) {
    const std::vector<Vec2> line = lineOfTrack(trackThrough(shape()));
    const auto [left, right] = std::ranges::minmax(line, {}, &Vec2::x);
    const double scale = 21 / (right.x - left.x);
    Polyline icon;
    for (std::size_t i = 0; i < line.size(); i += 8) {
        icon.push_back({1.5 + scale * (line[i].x - left.x), 18 - scale * line[i].y});
    }
    const ToolLook look{
        name,
        qSay("Click where its lowest point goes, or drag from there to size it. Then drag its points to reshape it."),
        key,
        {polyline(icon)}};
    return std::make_unique<GestureTool>(bench, look, GestureTool::Makes::Body, drawReadyTrack<shape>);
}

Drawn drawLoop(Scene& scene, const Gesture& gesture) {
    const double grid = gridOf(gesture.to);
    const Vec2 bottom = roundTo(gesture.from.world, grid);
    const double radius = gesture.isClick() ? gesture.roundLength(55)
                                            : std::max(grid, roundTo(length(gesture.to.world - bottom) / 2, grid));
    const std::string name = freeParameterName(scene, "R");
    scene.parameters.push_back({name, radius, "m", say("Radius {name}", name)});
    Body loop = loopOfRadius(name);
    loop.position = bottom;
    const Item item = placeScenery(scene, loop, "track");
    evaluateFormulas(scene);
    return item;
}

} // namespace

std::unique_ptr<EditTool> makeLoopTool(Workbench& bench) {
    const ToolLook look{qSay("Loop"),
                        qSay("Click where its lowest point goes, or drag from there to its top. Then type its radius."),
                        Qt::Key_C,
                        {polyline({{1.5, 4}, {2, 12}, {5, 17}, {9, 18}, {15, 18}, {19, 17}, {22, 12}, {22.5, 4}}),
                         circle({12, 13}, 5)}};
    return std::make_unique<GestureTool>(bench, look, GestureTool::Makes::Body, drawLoop);
}

std::unique_ptr<EditTool> makeValleyTool(Workbench& bench) {
    return makeReadyTrackTool<valleyPoints>(bench, qSay("Valley"), Qt::Key_N);
}

std::unique_ptr<EditTool> makeArcTool(Workbench& bench) {
    return makeReadyTrackTool<arcPoints>(bench, qSay("Arc"), Qt::Key_X);
}

} // namespace impetus::ui
