#include "core/edit/sections.h"

#include "core/base/formula/printer.h"
#include "core/edit/sliders.h"
#include "core/scene/schema/equation_terms.h"
#include "core/scene/schema/scope.h"

#include <impetus/input_error.h>

#include <numbers>

namespace impetus::edit {

Chart sectionChart(Scene& scene, const std::string& body, std::pair<std::string_view, std::string_view> plane,
                   bool periodic) {
    const std::optional<Item> item = findItem(scene, body);
    const PhaseAxes axes = planeOf(scene);
    if (scene.isEquation() ? axes.across < 0 : !item) {
        throw InputError(scene.isEquation() ? say("A section needs a plane of two unknowns.")
                                            : say("A section needs a body that moves."));
    }
    const auto own = [&](std::string_view id) { return formulaOf(scene, static_cast<int>(item.value().index), id); };
    const auto inPlane = [&](const std::string& when) {
        return scene.isEquation() ? Chart{.y = {dottedName({scene.unknowns[axes.up].name})},
                                          .x = dottedName({scene.unknowns[axes.across].name}),
                                          .when = when}
                                  : Chart{.y = {own(plane.second)}, .x = own(plane.first), .when = when};
    };
    if (periodic) {
        if (!findPath(scene, "period")) {
            scene.parameters.push_back({"period", 2 * std::numbers::pi, "s", say("Period")});
            addSliderBesideStep(scene, "period");
        }
        return inPlane("sin(2*pi*t/period)");
    }
    // An unknown may never pass zero, so the plane is cut where a third one peaks. Of only two, the
    // second's peaks lie on a line, and are shown against time.
    if (scene.isEquation()) {
        int third = 0;
        while (third == axes.across || third == axes.up) {
            ++third;
        }
        const bool hasThird = third < std::ssize(scene.unknowns);
        Chart chart = inPlane("-(" + scene.unknowns[hasThird ? third : axes.up].rate + ')');
        chart.x.resize(hasThird ? chart.x.size() : 0);
        return chart;
    }
    // The plane is cut where something else passes zero: another body, or else this one's other coordinate.
    for (int other = 0; other < std::ssize(scene.bodies); ++other) {
        if (!scene.bodies[other].fixed && scene.bodies[other].name != body) {
            return inPlane(formulaOf(scene, other, plane.first == "swing" ? "vx" : plane.second));
        }
    }
    return {.y = {own("vy")}, .x = own("y"), .when = own("x")};
}

} // namespace impetus::edit
