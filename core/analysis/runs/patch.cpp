#include "core/analysis/runs/patch.h"

#include "core/analysis/recording/watched_body.h"
#include "core/base/formula/printer.h"
#include "core/base/numerics/workers.h"
#include "core/base/text/number_text.h"
#include "core/base/text/words.h"
#include "core/physics/simulation/gauge.h"
#include "core/scene/schema/equation_terms.h"
#include "core/scene/schema/scope.h"

#include <numbers>

namespace impetus::analysis {
namespace {

constexpr std::size_t ringPoints = 128;
constexpr long long mostRings = 300;
constexpr std::size_t mostPatchBodies = 16;
constexpr double fullTurn = 2 * std::numbers::pi;

/// A place and its velocity, with the ring's radius in each.
struct PhasePlane {
    int body = 0;
    std::string_view id;
    std::string x;
    std::string y;
    Vec2 radii;
};

/// The ring is sized by the true motion, so that all lanes carry the same one.
PhasePlane patchPlaneOf(const Scene& scene, const StopToken& stop) {
    Scene physical = physicalScene(Model(scene, 0));
    physical.lanes.front().integrator = automaticId;
    physical.lanes.front().dt = scene.duration / 200;
    PhasePlane plane{watchedBody(scene)};
    const auto results = computeResults(physical, {.stop = stop, .answers = false});
    if (!results) {
        return plane;
    }
    if (scene.isEquation()) {
        const PhaseAxes axes = planeOf(scene);
        plane = {.x = dottedName({scene.unknowns[axes.across].name}), .y = dottedName({scene.unknowns[axes.up].name})};
    } else {
        const auto [place, velocity] = phasePlaneOf(results->lanes.front(), plane.body);
        plane = {plane.body, place, formulaOf(scene, plane.body, place), formulaOf(scene, plane.body, velocity)};
    }
    const Samples path = laneSamples(results->lanes.front(), plane.y, plane.x);
    const auto radius = [&](double Sample::*part, double most) {
        const auto [low, high] = std::ranges::minmax(path, {}, part);
        return scene.view.patchSize * (high.*part > low.*part ? std::min(most, (high.*part - low.*part) / 2) : 1);
    };
    plane.radii = {radius(&Sample::x, plane.id == "swing" ? std::numbers::pi : INFINITY), radius(&Sample::y, INFINITY)};
    return plane;
}

/// The one joint that a body hangs by from something fixed, or null if it has no joints.
const JointLaw* pivotOf(const Model& model, int body) {
    const JointLaw* pivot = nullptr;
    for (const auto& law : model.joints()) {
        if (law->a != body && law->b != body) {
            continue;
        }
        if (pivot != nullptr || !law->swings(body) || model.bodies().moves(law->a + law->b - body)) {
            throw InputError(say("A patch of starts needs a body that is free, or that swings on one rod or pin from a "
                                 "fixed point. {body} has other joints.",
                                 inQuotes(model.scene().bodies[body].name)));
        }
        pivot = law.get();
    }
    return pivot;
}

State startAt(const Model& model, const PhasePlane& plane, Vec2 shift) {
    State state{model.firstFrame()};
    if (const Equations* equations = model.equations()) {
        const PhaseAxes axes = planeOf(model.scene());
        state.unknowns[axes.across] += shift.x;
        state.unknowns[axes.up] += shift.y;
        equations->findRates(0, state.unknowns, state.rates);
        return state;
    }
    BodyState& body = state.bodies[plane.body];
    if (const JointLaw* law = pivotOf(model, plane.body)) {
        const Vec2 pivot =
            law->pointOn(law->a + law->b - plane.body, {model.bodies().starts[law->a], model.bodies().starts[law->b]});
        const Vec2 arm = rotated(body.position - pivot, shift.x);
        const double turning = (law->a == plane.body ? law->anchorA : law->anchorB) == Vec2() ? 0 : 1;
        body = {pivot + arm, body.angle + turning * shift.x, rotated(body.velocity, shift.x) + shift.y * perp(arm),
                body.spin + turning * shift.y};
    } else {
        (plane.id == "x" ? body.position.x : plane.id == "y" ? body.position.y : body.angle) += shift.x;
        (plane.id == "x" ? body.velocity.x : plane.id == "y" ? body.velocity.y : body.spin) += shift.y;
    }
    return state;
}

/// An equation's positions and velocities in turn, if it has as many of each. Otherwise just the plane of the stage.
std::vector<PhaseAxes> conjugatePairsOf(const Scene& scene) {
    std::array<std::vector<int>, 3> byPart;
    for (int i = 0; i < std::ssize(scene.unknowns); ++i) {
        byPart.at(static_cast<std::size_t>(scene.unknowns[i].part)).push_back(i);
    }
    const auto& [neither, positions, velocities] = byPart;
    std::vector<PhaseAxes> pairs;
    for (std::size_t i = 0; neither.empty() && positions.size() == velocities.size() && i < positions.size(); ++i) {
        pairs.push_back({positions[i], velocities[i]});
    }
    if (scene.isEquation()) {
        const PhaseAxes plane = planeOf(scene);
        const auto isPlane = [&](PhaseAxes pair) {
            return std::minmax(pair.across, pair.up) == std::minmax(plane.across, plane.up);
        };
        return std::ranges::any_of(pairs, isPlane) ? pairs : std::vector{plane};
    }
    return pairs;
}

/// Poincaré's invariant, the integral of p dq round the ring, over every coordinate of the scene. For one degree of
/// freedom that is the area times the mass. It takes every `stride`th point, and differentiates the trigonometric
/// polynomial through them, which is exact to round-off while the ring is smooth.
double circulationOf(const Model& model, std::span<const State> ring, std::size_t stride) {
    const std::size_t n = ring.size() / stride;
    const std::vector<PhaseAxes> pairs = conjugatePairsOf(model.scene());
    double sum = 0;
    for (std::size_t apart = 1; apart < n / 2; ++apart) {
        const double weight = (apart % 2 == 1 ? 0.5 : -0.5) /
                              std::tan(std::numbers::pi * static_cast<double>(apart) / static_cast<double>(n));
        for (const auto [q, p] : pairs) {
            const auto at = [&](std::size_t j) -> const std::vector<double>& { return ring[j % n * stride].unknowns; };
            for (std::size_t j = 0; j < n; ++j) {
                sum += weight * (at(j)[p] - at(0)[p]) * (at(j + apart)[q] - at(j + n - apart)[q]);
            }
        }
        for (const int body : model.bodies().moving) {
            const auto at = [&](std::size_t j) -> const BodyState& { return ring[j % n * stride].bodies[body]; };
            for (std::size_t j = 0; j < n; ++j) {
                const BodyState& ahead = at(j + apart);
                const BodyState& behind = at(j + n - apart);
                sum +=
                    weight * (model.bodies().masses[body] *
                                  dot(at(j).velocity - at(0).velocity, ahead.position - behind.position) +
                              model.bodies().inertias[body] * (at(j).spin - at(0).spin) * (ahead.angle - behind.angle));
            }
        }
    }
    return sum * fullTurn / static_cast<double>(n);
}

/// One lane's ring, with all its points stepped together.
class Ring {
public:
    Ring(const std::shared_ptr<const Model>& model, const PhasePlane& plane, const StopToken& stop)
        : m_model(*model), m_stepper(model, stop), m_x(*model, plane.x), m_y(*model, plane.y), m_swings(ringPoints),
          m_places(ringPoints) {
        Swings centre;
        m_x.read(m_model.firstFrame(), centre);
        for (std::size_t i = 0; i < ringPoints; ++i) {
            const double angle = fullTurn * static_cast<double>(i) / ringPoints;
            m_states.push_back(
                startAt(m_model, plane, {plane.radii.x * std::cos(angle), plane.radii.y * std::sin(angle)}));
            m_places[i] = m_x.read(m_states[i], m_swings[i] = centre);
        }
        m_firstArea = circulationOf(m_model, m_states, 1);
    }

    /// Returns a sentence on what was left out, or nothing.
    std::string run(std::size_t lane, std::vector<Samples>& curves) {
        const long long stride = m_model.stepCount() / mostRings + 1;
        keep(curves);
        if (m_model.replay() != nullptr) {
            return say("Lane {lane} has results from one start only.", lane + 1);
        }
        for (long long step = 1; step <= m_model.stepCount(); ++step) {
            for (std::size_t i = 0; i < ringPoints; ++i) {
                if (const Outcome outcome = m_stepper.step(m_states[i]); outcome != Outcome::Stepped) {
                    return say("The patch of lane {lane} ends at t = {time}: {reason}.", lane + 1,
                               numberText(m_states[i].time, 3), describe(outcome));
                }
                m_places[i] = m_x.read(m_states[i], m_swings[i]);
            }
            if (step % stride == 0 || step == m_model.stepCount()) {
                keep(curves);
            }
        }
        const auto thin = std::ranges::find(curves.front(), false, &Sample::isStep);
        return thin == curves.front().end() ? ""
                                            : say("The patch of lane {lane} is stretched too thin to measure at t = "
                                                  "{time}. A smaller one lasts longer.",
                                                  lane + 1, numberText(thin->time, 3));
    }

private:
    void keep(std::vector<Samples>& curves) const {
        const double time = m_states.front().time;
        const double area = circulationOf(m_model, m_states, 1) / m_firstArea;
        const bool isSmooth =
            std::abs(circulationOf(m_model, m_states, 2) / m_firstArea - area) <= 1e-3 * std::abs(area) + 1e-15;
        curves.front().push_back({time, time, isSmooth ? area : NAN, isSmooth});
        Samples& ring = curves.emplace_back();
        for (std::size_t i = 0; i <= ringPoints; ++i) {
            ring.push_back({time, m_places[i % ringPoints], m_y.read(m_states[i % ringPoints]), isSmooth});
        }
    }

    const Model& m_model;
    Stepper m_stepper;
    Gauge m_x;
    Gauge m_y;
    std::vector<State> m_states;
    std::vector<Swings> m_swings;
    std::vector<double> m_places;
    double m_firstArea = 0;
};

} // namespace

Survey patchOf(const Scene& whole, const StopToken& stop, const std::function<void(double)>& onProgress) {
    const auto moving = static_cast<std::size_t>(std::ranges::count(whole.bodies, false, &Body::fixed));
    if (whole.isEquation() && planeOf(whole).across < 0) {
        throw InputError(say("A patch of starts needs a plane of two unknowns."));
    }
    if (!whole.isEquation() && (moving == 0 || moving > mostPatchBodies)) {
        throw InputError(say("A patch of starts takes 1 to {most} moving bodies, but this scene has {number}.",
                             mostPatchBodies, moving));
    }
    Scene scene = whole;
    scene.until.clear();
    const PhasePlane plane = patchPlaneOf(scene, stop);
    Survey survey{
        {scene.lanes.size(), std::vector<Samples>(1)}, std::vector<std::string>(scene.lanes.size()), plane.x, plane.y};
    const auto run = [&](std::size_t lane) {
        survey.warnings[lane] =
            Ring(std::make_shared<const Model>(scene, lane), plane, stop).run(lane, survey.curves[lane]);
    };
    shareOut(scene.lanes.size(), run, stop, onProgress);
    std::erase(survey.warnings, "");
    return survey;
}

} // namespace impetus::analysis
