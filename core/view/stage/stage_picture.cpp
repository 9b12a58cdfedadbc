#include "core/view/stage/stage_picture.h"

#include "core/analysis/recording/watched_body.h"
#include "core/view/drawing/numbers.h"

namespace impetus::view {
namespace {

void drawViews(Drawing& drawing, const StageDrawing& stage, const Rect& rectangle, const Theme& theme, double time,
               const std::function<void(const Canvas&, std::size_t view)>& draw) {
    const Arrangement arrangement = stage.arrange(rectangle, stage.bounds(), theme);
    for (std::size_t view = 0; view < stage.viewCount(); ++view) {
        Drawing own;
        draw({own, arrangement.camera(view, stage.origin(view, time) + stage.bounds().centre()), theme}, view);
        drawing.add(Drawing::Group{.items = std::move(own.items), .clip = arrangement.views[view]});
    }
    drawDividers(drawing, arrangement, theme);
}

StageDrawing strobeStage(const std::shared_ptr<const Results>& results, StageOptions options) {
    options.follow = options.freeBody = options.velocities = options.energyBars = options.readouts = false;
    options.acceleration = options.leverArms = options.motionDiagram = options.sweptAreas = false;
    return {results, options};
}

/// The gaps between exposures are as many as let most of the bodies that get anywhere step clear of themselves.
int gapsFor(const StageDrawing& stage) {
    const Results& results = stage.results();
    for (const int gaps : {10, 8, 5}) {
        int balance = 0;
        for (std::size_t lane = 0; lane < results.lanes.size(); ++lane) {
            for (const int body : stage.scenery(lane).markedBodies(8, watchedBody(results.scene))) {
                const auto placeAt = [&](int i) {
                    return results.lanes[lane].recording->frameAt(results.until * i / gaps).bodies[body].position;
                };
                double path = 0;
                for (int i = 0; i < gaps; ++i) {
                    path += length(placeAt(i + 1) - placeAt(i));
                }
                const double radius = stage.scenery(lane).outlines[body].radius;
                balance += path >= 1.6 * gaps * radius ? 1 : path > radius ? -1 : 0;
            }
        }
        if (balance > 0) {
            return gaps;
        }
    }
    return 4;
}

} // namespace

StageOptions stageOptionsFor(const Scene& scene) {
    StageOptions options{.layout = scene.view.overlay ? LaneLayout::Overlaid : LaneLayout::Automatic,
                         .body = watchedBody(scene)};
    for (const auto& [option, key] : keptOptions) {
        options.*option = scene.view.*key;
    }
    return options;
}

Drawing pictureOf(const StageDrawing& stage, const Rect& rectangle, const Theme& theme, double time, bool isVeiled) {
    Drawing drawing;
    drawing.fill(rectangle, theme.surface);
    drawViews(drawing, stage, rectangle, theme, time,
              [&](const Canvas& canvas, std::size_t view) { stage.draw(canvas, view, time, {}, isVeiled); });
    return drawing;
}

Drawing timedPictureOf(const StageDrawing& stage, const Rect& rectangle, const Theme& theme, double time) {
    Drawing drawing = pictureOf(stage, rectangle.adjusted(0, 0, 0, -20 * theme.scale), theme, time);
    const int decimals = std::max(0, 2 - static_cast<int>(std::floor(std::log10(stage.results().until))));
    drawing.write({"t = " + withSceneUnit(stage.results().scene, fixedNumber(time, decimals), "s"), rectangle,
                   theme.font(13), theme.text, Align::Start, Align::End});
    return drawing;
}

Vec2 snugSizeOf(const std::shared_ptr<const Results>& results, const StageOptions& options, Vec2 most,
                const Theme& theme) {
    if (results->scene.isEquation()) {
        return {std::min(most.x,
                         1.5 * most.y *
                             static_cast<double>(options.layout == LaneLayout::Overlaid ? 1 : results->lanes.size())),
                most.y};
    }
    const StageDrawing stage = strobeStage(results, options);
    const auto arranged = [&](Vec2 size) { return stage.arrange({{}, size}, stage.bounds(), theme); };
    const Arrangement best = arranged(most);
    const auto isAsGood = [&](Vec2 size) {
        const Arrangement other = arranged(size);
        const Vec2 view = other.views.front().size();
        return other.pixelsPerMetre >= 0.97 * best.pixelsPerMetre && view.x >= 200 * theme.scale &&
               view.y >= 75 * theme.scale;
    };
    Vec2 size = most;
    for (const Vec2 step : {Vec2{0, 8}, Vec2{8, 0}}) {
        while (isAsGood(size - step)) {
            size -= step;
        }
    }
    return size;
}

Drawing strobeOf(const std::shared_ptr<const Results>& results, const StageOptions& options, const Rect& rectangle,
                 const Theme& theme) {
    // A plane's curves have all its steps already.
    if (results->scene.isEquation()) {
        return pictureOf({results, options}, rectangle, theme, results->until);
    }
    const StageDrawing stage = strobeStage(results, options);
    const int gaps = gapsFor(stage);
    const double interval = results->until / gaps;
    std::vector<double> times;
    for (int i = 0; i <= gaps; ++i) {
        times.push_back(std::min(i * interval, results->until));
    }
    const Rect views = rectangle.adjusted(0, 0, 0, options.captions ? -20 * theme.scale : 0);
    Drawing drawing;
    drawing.fill(rectangle, theme.surface);
    drawViews(drawing, stage, views, theme, 0,
              [&](const Canvas& canvas, std::size_t view) { stage.drawStrobe(canvas, view, times); });
    if (options.captions) {
        drawing.write(
            {say("One picture every {interval}; later ones are darker", stage.scenery(0).amount(interval, "s")),
             Rect::between(views.bottomLeft(), rectangle.bottomRight()), theme.font(12), theme.mutedText});
    }
    return drawing;
}

} // namespace impetus::view
