#include "core/view/stage/stage_summary.h"

#include "core/scene/schema/phrases.h"
#include "core/view/drawing/numbers.h"
#include "core/view/drawing/typeset.h"

namespace impetus::view {
namespace {

constexpr std::size_t mostNamesTold = 6;

std::string namesOfBodies(const Scene& scene, bool fixed) {
    Words names;
    for (const Body& body : scene.bodies) {
        if (body.fixed == fixed) {
            names.push_back(onOneLine(shownName(body), 60));
        }
    }
    if (const std::size_t count = names.size(); count > mostNamesTold) {
        names.resize(mostNamesTold - 1);
        names.push_back(sayCount(count - names.size(), "{count} more", "{count} more"));
    }
    return names.empty() ? "" : say(fixed ? Phrase("Fixed: {bodies}.") : Phrase("Moving: {bodies}."), allOf(names));
}

std::string stateOf(const Scene& scene, const Frame& frame, int body) {
    const auto amount = [&](double value, std::string_view unit) {
        return withSceneUnit(scene, readableNumber(std::abs(value) < 1e-12 ? 0 : value, 3), unit);
    };
    Words values;
    for (std::size_t i = 0; i < std::min(frame.unknowns.size(), mostNamesTold); ++i) {
        values.push_back(shownName(scene.unknowns[i]) + " = " + amount(frame.unknowns[i], scene.unknowns[i].unit));
    }
    if (body < 0 || body >= std::ssize(frame.bodies)) {
        return values.empty() ? "" : allOf(values) + '.';
    }
    const BodyState& state = frame.bodies[body];
    return say("{body} is at x = {x} and y = {y}, with a speed of {speed}.", shownName(scene.bodies[body]),
               amount(state.position.x, "m"), amount(state.position.y, "m"), amount(length(state.velocity), "m/s"));
}

} // namespace

std::string summaryOfStage(const Results& results, int body, double time) {
    const Scene& scene = results.scene;
    Words sentences{namesOfBodies(scene, false), namesOfBodies(scene, true),
                    say("The time is {time}.", withSceneUnit(scene, readableNumber(time), "s"))};
    for (const LaneResult& lane : results.lanes) {
        sentences.push_back(
            spelledOut(joined({lane.label, stateOf(scene, lane.recording->frameAt(time), body)}, ": ")));
    }
    return joined(sentences);
}

} // namespace impetus::view
