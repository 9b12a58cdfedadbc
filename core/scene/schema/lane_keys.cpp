#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/binding.h"
#include "core/scene/schema/key_lists.h"

namespace impetus::scene {
namespace {

using binding::choice;
using binding::member;

constexpr std::array frictionModels{Phrase("coulomb"), Phrase("no-slip"), Phrase("unclamped")};
constexpr std::array coordinateKinds{Phrase("cartesian"), Phrase("joint")};
constexpr std::array corrections{Phrase("baumgarte"), Phrase("projection"), Phrase("none")};

void chooseCoordinates(Lane& lane, std::size_t position) {
    lane.coordinates = static_cast<Coordinates>(position);
}

void chooseFriction(Lane& lane, std::size_t position) {
    lane.friction = static_cast<FrictionModel>(position);
}

void chooseCorrection(Lane& lane, std::size_t position) {
    lane.engine.correction = static_cast<EngineSettings::Correction>(position);
}

std::vector<std::string_view> methodIds() {
    std::vector<std::string_view> ids;
    for (const Method& method : methods()) {
        ids.push_back(method.id);
    }
    for (const Method& engine : gameEngines()) {
        ids.push_back(engine.id);
    }
    ids.push_back(resultsId);
    return ids;
}

} // namespace

// clang-format off
std::vector<Parameter> laneKeys() {
    return {
        member<&Lane::integrator>({.key = "integrator", .label = Phrase("Method"), .help = Phrase("How a step is taken"),
            .kind = Kind::Choice, .presence = required, .choices = methodIds()}),
        member<&Lane::dt>({.key = "dt", .label = Phrase("Step h"), .unit = "s",
            .help = Phrase("For an adaptive or automatic lane, the time between rows"), .presence = required, .range = timeSpan}),
        member<&Lane::tolerance>({.key = "tolerance", .label = Phrase("Tolerance"),
            .help = Phrase("The error that an adaptive method allows in a step, as a share of the motion"), .range = {1e-16, 1}}),
        member<&Lane::jacobianScale>({.key = "jacobian_scale", .label = Phrase("Jacobian scale"),
            .help = Phrase("Multiplies an implicit method's Jacobians: 1 is right, 0 ignores them, −1 has the wrong sign"),
            .range = {-1e6, 1e6}}),
        choice<coordinateKinds, chooseCoordinates, &Lane::coordinates>({.key = "coordinates", .label = Phrase("Coordinates"),
            .help = Phrase("What the method steps: each body's x and y, or the joints' own angles, as a textbook does")}),
        choice<frictionModels, chooseFriction, &Lane::friction>({.key = "friction", .label = Phrase("Friction model"),
            .help = Phrase("How contacts resist slipping")}),
        member<&Lane::engine, &EngineSettings::substeps>({.key = "substeps", .label = Phrase("Substeps"),
            .help = Phrase("How many equal parts each step is taken in"), .range = {1, 1000}, .isWhole = true}),
        member<&Lane::engine, &EngineSettings::iterations>({.key = "iterations", .label = Phrase("Iterations"),
            .help = Phrase("How often the solver visits each joint and contact"), .range = {1, 10'000}, .isWhole = true}),
        member<&Lane::engine, &EngineSettings::warmStart>({.key = "warm_start", .label = Phrase("Warm start"),
            .help = Phrase("Each step begins with the impulses of the last")}),
        choice<corrections, chooseCorrection, &Lane::engine, &EngineSettings::correction>({.key = "correction", .label = Phrase("Correction"),
            .help = Phrase("How stretch and overlap are mended: by a little extra speed, by moving the bodies afterwards, or not at all")}),
        member<&Lane::engine, &EngineSettings::baumgarte>({.key = "baumgarte", .label = Phrase("Baumgarte's β"),
            .help = Phrase("The share of the stretch or overlap that each step aims to mend"), .range = {0, 2}}),
        member<&Lane::engine, &EngineSettings::slop>({.key = "slop", .label = Phrase("Slop"), .unit = "m",
            .help = Phrase("The overlap that is left alone, so that contacts last"), .range = atLeastZero}),
        member<&Lane::engine, &EngineSettings::compliance>({.key = "compliance", .label = Phrase("Compliance"), .unit = "m/N",
            .help = Phrase("One over the stiffness of each joint and contact. At 0 they are rigid."), .range = atLeastZero}),
        member<&Lane::frame>({.key = "frame", .label = Phrase("Frame"), .help = Phrase("What this lane is seen from, in place of the view's frame"),
            .kind = Kind::BodyName, .presence = Presence::Optional}),
        member<&Lane::label>({.key = "label", .label = Phrase("Label"),
            .help = Phrase("Without one, a lane is named by what sets it apart")}),
    };
}
// clang-format on

} // namespace impetus::scene
