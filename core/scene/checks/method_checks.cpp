#include "core/scene/checks/method_checks.h"

#include "core/base/numerics/disjoint_sets.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/result_columns.h"
#include "core/scene/schema/revisions.h"
#include "core/scene/schema/wording.h"
#include "core/scene/types/geometry.h"
#include "core/scene/types/touch_rule.h"

#include <algorithm>
#include <numeric>

namespace impetus::scene {
namespace {

void checkShape(const Tableau& tableau, const std::string& location) {
    const std::size_t stages = tableau.b.size();
    refuseIf(stages == 0 || stages > limits::stages, location + ".b",
             say("The tableau has {number} stages, but must have 1 to {most}.", stages, limits::stages));
    const bool isSquare =
        tableau.a.size() == stages && std::ranges::all_of(tableau.a, [&](auto& row) { return row.size() == stages; });
    refuseIf(!isSquare, location + ".a",
             sayCount(stages, "The tableau's b has 1 weight, so its a must have 1 row of 1 number.",
                      "The tableau's b has {count} weights, so its a must have {count} rows of {count} numbers, zeros "
                      "included."));
    const std::string bHat = location + ".b_hat";
    refuseIf(!tableau.bHat.empty() && tableau.bHat.size() != stages, bHat,
             sayCount(stages, "The tableau's b has 1 weight, so its b_hat must have 1 too.",
                      "The tableau's b has {count} weights, so its b_hat must have {count} too."));
    refuseIf(tableau.bHat == tableau.b, bHat,
             say("b_hat is the same as b, so their difference estimates no error. Give it weights of another order."));
    const std::vector<double> difference = errorWeightsOf(tableau);
    refuseIf(std::abs(std::accumulate(difference.begin(), difference.end(), 0.0)) > 0.01, bHat,
             say("b_hat and b must add up to the same, or no step is short enough to pass."));
}

void checkShape(const Splitting& splitting, const std::string& location) {
    const std::size_t kicks = splitting.kick.size();
    refuseIf(kicks == 0 || kicks > limits::kicks, location + ".kick",
             say("The splitting has {number} kicks, but must have 1 to {most}.", kicks, limits::kicks));
    refuseIf(splitting.drift.size() != kicks, location + ".drift",
             joined({sayCount(kicks, "The splitting has 1 kick, so it must have 1 drift.",
                              "The splitting has {count} kicks, so it must have {count} drifts."),
                     say("Write 0 for a first kick or a last drift that is left out.")}));
}

void checkShape(const Multistep& method, const std::string& location) {
    const std::size_t count = method.alpha.size();
    refuseIf(count < 2 || count > limits::earlierSteps + 1, location + ".alpha",
             sayCount(count, "alpha has 1 number, but must have 2 to {most}: one more than the method has steps.",
                      "alpha has {count} numbers, but must have 2 to {most}: one more than the method has steps.",
                      limits::earlierSteps + 1));
    refuseIf(method.beta.size() != count, location + ".beta",
             say("alpha has {number} numbers, so beta must have {number} too. An explicit method's last is 0.", count));
    refuseIf(std::abs(method.alpha.back()) < 1e-6, location + ".alpha",
             say("The last alpha multiplies the new value, so it cannot be 0. The oldest step comes first."));
}

/// Empty if the joints leave angles and distances that are free at all times.
std::string whyNoTree(const Scene& scene) {
    const auto isDrive = [](const Input& input) { return std::holds_alternative<Drive>(input.action); };
    const int ground = static_cast<int>(scene.bodies.size());
    const auto nodeOf = [&](const std::string& name) {
        const auto body = std::ranges::find(scene.bodies, name, &Body::name);
        return body == scene.bodies.end() || body->fixed ? ground : static_cast<int>(body - scene.bodies.begin());
    };
    DisjointSets linked(scene.bodies.size() + 1);
    for (const Joint& joint : scene.joints) {
        if (!traitsOf(joint.type).fitsTree) {
            return say("Joint coordinates need a tree of rods, pins, slots and welds, but the joint on {body} is of "
                       "another kind (a rope may go slack, and a wire may end).",
                       inQuotes(joint.ends.a));
        }
        if (joint.motor || std::ranges::any_of(scene.inputs, isDrive)) {
            return say("Joint coordinates need a tree of rods, pins, slots and welds, but a joint has a motor.");
        }
        const int a = nodeOf(joint.ends.a);
        const int b = nodeOf(joint.ends.b);
        if (a != b && !linked.join(a, b)) {
            return say(
                "Joint coordinates need a tree of rods, pins, slots and welds, but the joint on {body} closes a loop.",
                inQuotes(joint.ends.a));
        }
    }
    return {};
}

/// Empty if it can.
std::string whyNoGame(const Scene& scene, const Lane& lane) {
    if (scene.isEquation()) {
        return say("it moves bodies, and this scene is an equation");
    }
    if (lane.friction != FrictionModel::Coulomb || lane.coordinates != Coordinates::Cartesian) {
        return say("it has only Coulomb's friction and cartesian coordinates");
    }
    if (const auto sticky = std::ranges::find(scene.bodies, true, &Body::sticky); sticky != scene.bodies.end()) {
        return say("{body} is sticky, and it makes no new joints", inQuotes(sticky->name));
    }
    const auto isLoosePoint = [&](const Body& body) {
        const auto threads = [&](const Joint& joint) {
            return joint.type == JointType::Bead && joint.ends.a == body.name;
        };
        return body.shape.type == ShapeType::Point && !body.fixed && body.collides &&
               std::ranges::none_of(scene.joints, threads);
    };
    if (std::ranges::any_of(scene.bodies,
                            [](const Body& body) { return body.shape.type == ShapeType::Track && body.collides; })) {
        if (const auto point = std::ranges::find_if(scene.bodies, isLoosePoint); point != scene.bodies.end()) {
            return say("it sees only what overlaps, so the point {body} would fall through a track. Make it a disc",
                       inQuotes(point->name));
        }
    }
    for (const Joint& rope : scene.joints) {
        for (const Guide& guide : rope.over) {
            if (const auto disc = std::ranges::find(scene.bodies, guide.disc, &Body::name);
                disc != scene.bodies.end() && !disc->fixed) {
                return say("it has no rope that grips a pulley. Fix {body}, or lead the rope over a peg",
                           inQuotes(disc->name));
            }
        }
    }
    return {};
}

void checkRuns(const Scene& scene, const Lane& lane, const std::string& location) {
    refuseIf(
        lane.runs.empty(), location,
        say("A results lane needs a student's runs. Drop their files on the window, or give them with --results."));
    requireAtMost(location, lane.runs.size(), limits::resultFiles,
                  Phrase("The lane has {number} files of results, but the limit is {most}."));
    for (const DataRun& run : lane.runs) {
        const auto isRead = [&](const DataColumn& column) { return readingOfColumn(scene, column.name).has_value(); };
        refuseIf(std::ranges::none_of(run.columns, isRead), location,
                 say("{file} has no column of this scene.", inQuotes(run.name)));
        const SharedNumbers& times = run.columns.front().times;
        refuseIf(times.size() < 2 || times[0] < 0 || std::ranges::adjacent_find(times.all()) != times.all().end() ||
                     std::ranges::count(run.columns, times, &DataColumn::times) < std::ssize(run.columns),
                 location,
                 say("{file} needs two rows or more, at times that rise from 0, with a value in each column.",
                     inQuotes(run.name)));
    }
    std::size_t numbers = 0;
    for (const Lane& each : scene.lanes) {
        for (const DataRun& run : each.runs) {
            numbers += run.columns.empty() ? 0 : (run.columns.size() + 1) * run.columns.front().times.size();
        }
    }
    requireAtMost(location, numbers, limits::resultNumbers,
                  Phrase("The files of results hold {number} numbers, but the limit is {most}."));
}

} // namespace

void checkMethodSuits(const Scene& scene, std::size_t lane) {
    const Lane& own = scene.lanes[lane];
    const Method& method = *findMethod(own.integrator);
    const std::string location = locationOf({Part::Lane, lane});
    if (const std::string reason = method.isGameEngine() ? whyNoGame(scene, own) : ""; !reason.empty()) {
        throw Refused(location, say("{method} cannot run this scene: {reason}.", method.id, reason));
    }
    if (const auto loose = std::ranges::find(scene.unknowns, SceneUnknown::Role::None, &SceneUnknown::part);
        method.splitting() != nullptr && loose != scene.unknowns.end()) {
        throw Refused(
            location,
            say("{method} kicks velocities and drifts positions, so every unknown needs a part, but {name} has none.",
                method.id, inQuotes(loose->name)));
    }
    if (method.isReplay()) {
        checkRuns(scene, own, location + ".runs");
    } else {
        refuseIf(!own.runs.empty(), location + ".runs",
                 say("This lane's integrator is {method}. To use these runs, make it \"results\".", method.id));
    }
}

void checkCoefficients(const Lane& lane, const std::string& location) {
    const Method& method = *findMethod(lane.integrator);
    if (method.isOwn && (!lane.coefficients || lane.coefficients->index() != method.coefficients.index())) {
        constexpr std::array examples{R"({"a": [[0]], "b": [1]})", R"({"kick": [0.5, 0.5], "drift": [1, 0]})",
                                      R"({"alpha": [-1, 0, 1], "beta": [0, 2, 0]})"};
        throw Refused(location,
                      say("A {method} lane needs a {key}, such as {example}.", lane.integrator,
                          inQuotes(familyKeyOf(method.coefficients)), examples.at(method.coefficients.index())));
    }
    if (!lane.coefficients) {
        return;
    }
    Coefficients numbers = *lane.coefficients;
    const std::string family(familyKeyOf(numbers));
    refuseIf(!method.isOwn && !std::holds_alternative<Tableau>(numbers), below(location, family),
             say("This lane's integrator is {method}. To use these numbers, make it {family}.", lane.integrator,
                 inQuotes(family)));
    for (const CoefficientRow& row : rowsOf(numbers)) {
        for (const double entry : row.values) {
            if (!(std::abs(entry) <= 1e6)) {
                throw Refused(below(location, family),
                              say("An entry of the {key} is {value}, but must be from -1e6 to 1e6.", family, entry));
            }
        }
    }
    std::visit([&](const auto& own) { checkShape(own, below(location, family)); }, numbers);
}

std::optional<Problem> checkCoordinates(const Scene& scene, std::size_t lane) {
    if (scene.lanes[lane].coordinates == Coordinates::Cartesian) {
        return {};
    }
    const std::string location = locationOf({Part::Lane, lane}) + ".coordinates";
    const auto moving = static_cast<std::size_t>(std::ranges::count(scene.bodies, false, &Body::fixed));
    if (moving > limits::bodiesInJointCoordinates) {
        return Problem{
            location,
            say("With joint coordinates, the number of moving bodies is {number}, but must be at most {most}.", moving,
                limits::bodiesInJointCoordinates)};
    }
    if (const std::string why = whyNoTree(scene); !why.empty()) {
        return Problem{location, joined({why, say("Use cartesian coordinates.")})};
    }
    Scene last = scene;
    for (const std::size_t change : changesInOrder(scene)) {
        if (const Action& action = scene.inputs[change].action; cutsJoint(action)) {
            last = revisedScene(last, action);
        }
    }
    if (const auto pair = pairThatMayTouch(last)) {
        return Problem{location,
                       say("Joint coordinates allow no contacts, but {body} and {other} could touch. Turn off "
                           "\"collides\" for one of them, or use cartesian coordinates.",
                           inQuotes(scene.bodies[pair->first].name), inQuotes(scene.bodies[pair->second].name))};
    }
    return {};
}

std::optional<std::pair<std::size_t, std::size_t>> pairThatMayTouch(const Scene& scene) {
    const std::vector<Body>& bodies = scene.bodies;
    if (std::ranges::none_of(bodies, isSolid)) {
        return std::nullopt;
    }
    const TouchRule rule(scene);
    for (int a = 0; a < std::ssize(bodies); ++a) {
        for (int b = 0; b < std::ssize(bodies) && !bodies[a].fixed && bodies[a].collides; ++b) {
            if (rule.allows(a, b)) {
                return std::pair(a, b);
            }
        }
    }
    return std::nullopt;
}

} // namespace impetus::scene
