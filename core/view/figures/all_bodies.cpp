#include "core/scene/checks/validation.h"
#include "core/view/figures/chart_builders.h"
#include "core/view/figures/lane_curves.h"

namespace impetus::view {
namespace {

void addCurvesOfBody(Figure& all, Figure own, const ChartSource& source) {
    for (Curve& curve : own.curves) {
        curve.body = source.body;
        curve.owner = bodyName(source);
        all.curves.push_back(std::move(curve));
    }
    addToNote(all, own.note);
}

} // namespace

Figure figureOfAllBodies(const std::string& name, const ChartSource& source,
                         const std::function<Figure(const ChartSource&)>& ofOne) {
    const std::vector<int>& moving = source.results->lanes.front().model->bodies().moving;
    Figure all = ofOne(source);
    if (!source.results->scene.view.allBodies || moving.size() < 2 || !all.message.empty()) {
        return all;
    }
    if (moving.size() > limits::series) {
        addToNote(all, say("More than {most} bodies move, so only one is shown.", limits::series));
        return all;
    }
    all.title = name;
    all.curves.clear();
    all.marks.clear();
    all.formulas = {};
    ChartSource one = source;
    for (const int body : moving) {
        one.body = body;
        // A phase portrait of another body may be in another plane.
        if (Figure own = ofOne(one); own.message.empty() && own.x.name == all.x.name && own.y.unit == all.y.unit) {
            addCurvesOfBody(all, std::move(own), one);
        } else {
            addToNote(all, say("{name} has no such curve.", bodyName(one)));
        }
    }
    if (all.xIsTime) {
        addEvents(all, *source.results, -1);
    }
    return all;
}

} // namespace impetus::view
