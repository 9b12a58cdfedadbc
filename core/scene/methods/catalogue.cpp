#include "core/scene/methods/catalogue.h"

#include "core/scene/methods/order_conditions.h"

#include <algorithm>

namespace impetus::scene {
namespace {

Tableau twoStageGauss() {
    const double r = std::sqrt(3.0) / 6;
    return {{{0.25, 0.25 - r}, {0.25 + r, 0.25}}, {0.5, 0.5}};
}

Tableau radauIIA() {
    const double r = std::sqrt(6.0);
    const std::vector<double> b{(16 - r) / 36, (16 + r) / 36, 1.0 / 9};
    return {{{(88 - 7 * r) / 360, (296 - 169 * r) / 1800, (-2 + 3 * r) / 225},
             {(296 + 169 * r) / 1800, (88 + 7 * r) / 360, (-2 - 3 * r) / 225},
             b},
            b};
}

/// Bogacki and Shampine (1989).
Tableau bogackiShampine() {
    const std::vector<double> b{2.0 / 9, 1.0 / 3, 4.0 / 9, 0};
    return {{{0, 0, 0, 0}, {0.5, 0, 0, 0}, {0, 0.75, 0, 0}, b}, b, {7.0 / 24, 0.25, 1.0 / 3, 0.125}};
}

/// Dormand and Prince (1980).
Tableau dormandPrince() {
    const std::vector<double> b{35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84, 0};
    return {{{0, 0, 0, 0, 0, 0, 0},
             {1.0 / 5, 0, 0, 0, 0, 0, 0},
             {3.0 / 40, 9.0 / 40, 0, 0, 0, 0, 0},
             {44.0 / 45, -56.0 / 15, 32.0 / 9, 0, 0, 0, 0},
             {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729, 0, 0, 0},
             {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656, 0, 0},
             b},
            b,
            {5179.0 / 57600, 0, 7571.0 / 16695, 393.0 / 640, -92097.0 / 339200, 187.0 / 2100, 1.0 / 40}};
}

/// Yoshida (1990): Verlet steps of w, 1 - 2w and w, with the kicks that meet added together.
Splitting tripleJump() {
    const double w = 1 / (2 - std::cbrt(2.0));
    return {{w / 2, (1 - w) / 2, (1 - w) / 2, w / 2}, {w, 1 - 2 * w, w, 0}};
}

// clang-format off
std::vector<Method> describeMethods() {
    const Tableau forward{{{0}}, {1}};
    const Tableau backward{{{1}}, {1}};
    const Tableau middle{{{0.5}}, {1}};
    return {
        {"explicit-euler", Phrase("Explicit Euler"), Phrase("Follows the slope at the start of the step"),
         1, Scheme::RungeKutta, forward},
        {"midpoint", Phrase("Midpoint"), Phrase("Follows the slope half an Euler step ahead"),
         2, Scheme::RungeKutta, Tableau{{{0, 0}, {0.5, 0}}, {0, 1}}},
        {"heun", Phrase("Heun"), Phrase("Averages the slopes at both ends of an Euler step"),
         2, Scheme::RungeKutta, Tableau{{{0, 0}, {1, 0}}, {0.5, 0.5}}},
        {"rk4", Phrase("RK4"), Phrase("The classical Runge-Kutta method, with four slopes"),
         4, Scheme::RungeKutta, Tableau{{{0, 0, 0, 0}, {0.5, 0, 0, 0}, {0, 0.5, 0, 0}, {0, 0, 1, 0}},
                                    {1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6}}},

        {"backward-euler", Phrase("Backward Euler"), Phrase("Follows the slope at the end of the step, found by Newton's iteration"),
         1, Scheme::RungeKutta, backward},
        {.id = "linearised-euler", .name = Phrase("Linearised Euler"),
         .description = Phrase("Backward Euler with exactly one Newton step"),
         .order = 1, .scheme = Scheme::RungeKutta, .coefficients = backward, .linearised = true},
        {"implicit-midpoint", Phrase("Implicit midpoint"), Phrase("Follows the slope at the middle of the step; symplectic"),
         2, Scheme::RungeKutta, middle},
        {"trapezoidal", Phrase("Trapezoidal"), Phrase("Averages the slopes at the start and the end of the step"),
         2, Scheme::RungeKutta, Tableau{{{0, 0}, {0.5, 0.5}}, {0.5, 0.5}}},
        {"gauss4", Phrase("Gauss 4"), Phrase("Two-stage Gauss-Legendre; implicit and symplectic"),
         4, Scheme::RungeKutta, twoStageGauss()},
        {"radau5", Phrase("Radau 5"), Phrase("Three-stage Radau IIA; implicit, for stiff problems"),
         5, Scheme::RungeKutta, radauIIA()},

        {"symplectic-euler", Phrase("Symplectic Euler"), Phrase("Updates the velocity, then moves with the new velocity"),
         1, Scheme::SymplecticEuler, Splitting{{1}, {1}}, {forward}, true},
        {"verlet", Phrase("Verlet"), Phrase("Half a kick, a drift, half a kick"),
         2, Scheme::Verlet, Splitting{{0.5, 0.5}, {1, 0}}, {backward, forward}, true},
        {"position-verlet", Phrase("Position Verlet"), Phrase("Half a drift, a kick, half a drift"),
         2, Scheme::Splitting, Splitting{{0, 1}, {0.5, 0.5}}, {middle}},
        {"yoshida4", Phrase("Yoshida 4"), Phrase("Three Verlet steps, the middle one backwards; symplectic"),
         4, Scheme::Splitting, tripleJump(), {twoStageGauss()}},

        {"ab2", Phrase("Adams–Bashforth 2"), Phrase("Follows the line through the last two slopes"),
         2, Scheme::Multistep, Multistep{{0, -1, 1}, {-0.5, 1.5, 0}}},
        {"ab4", Phrase("Adams–Bashforth 4"), Phrase("Follows the cubic through the last four slopes"),
         4, Scheme::Multistep, Multistep{{0, 0, 0, -1, 1}, {-9.0 / 24, 37.0 / 24, -59.0 / 24, 55.0 / 24, 0}}},
        {"bdf2", Phrase("BDF 2"), Phrase("The two-step backward differentiation formula; implicit, for stiff problems"),
         2, Scheme::Multistep, Multistep{{1.0 / 3, -4.0 / 3, 1}, {0, 0, 2.0 / 3}}},
        {"two-step-midpoint", Phrase("Two-step midpoint"), Phrase("Leaps from the step before, along the present slope"),
         2, Scheme::Multistep, Multistep{{-1, 0, 1}, {0, 2, 0}}},

        {.id = "bogacki-shampine", .name = Phrase("Bogacki–Shampine"),
         .description = Phrase("A pair of orders 3 and 2 that chooses its own steps"),
         .order = 3, .scheme = Scheme::RungeKutta, .coefficients = bogackiShampine(), .errorOrder = 3},
        {.id = "dormand-prince", .name = Phrase("Dormand–Prince"), .description = Phrase("Chooses its own steps to meet a tolerance"),
         .order = 5, .scheme = Scheme::RungeKutta, .coefficients = dormandPrince(), .errorOrder = 5},
        {.id = automaticId, .name = Phrase("Automatic"), .description = Phrase("The physics, with no method or step to choose"),
         .order = 5, .scheme = Scheme::RungeKutta, .coefficients = dormandPrince(), .errorOrder = 5, .whenStiff = "radau5"},

        {.id = "custom", .name = Phrase("Own method"), .description = Phrase("Any Butcher tableau of up to 8 stages"),
         .scheme = Scheme::RungeKutta, .coefficients = Tableau(), .isOwn = true},
        {.id = "splitting", .name = Phrase("Own splitting"), .description = Phrase("Any kicks and drifts in turn"),
         .scheme = Scheme::Splitting, .coefficients = Splitting(), .isOwn = true},
        {.id = "multistep", .name = Phrase("Own multistep"), .description = Phrase("Any linear multistep method of up to 8 steps"),
         .scheme = Scheme::Multistep, .coefficients = Multistep(), .isOwn = true},
    };
}
// clang-format on

Tableau gaussOfOrder(int order) {
    return gaussLegendre(std::max(1, (order + 1) / 2));
}

} // namespace

std::span<const Method> methods() {
    static const std::vector<Method> all = describeMethods();
    return all;
}

// In free flight both are symplectic Euler.
std::span<const Method> gameEngines() {
    static const std::vector<Method> all{{"sequential-impulses", Phrase("Sequential impulses"),
                                          Phrase("A game's solver: a few rounds of impulses in each frame"), 1,
                                          Scheme::SequentialImpulses, Splitting{{1}, {1}}},
                                         {"xpbd", Phrase("XPBD"),
                                          Phrase("A game's solver: moves the bodies back to where they are allowed"), 1,
                                          Scheme::Xpbd, Splitting{{1}, {1}}}};
    return all;
}

const Method* findMethod(std::string_view id) {
    static const Method replay{resultsId, Phrase("Results"), Phrase("A student's own runs, from files"),
                               0,         Scheme::Replay,    Tableau{{{0}}, {1}}};
    for (const std::span<const Method> list : {methods(), gameEngines(), {&replay, 1}}) {
        if (const auto found = std::ranges::find(list, id, &Method::id); found != list.end()) {
            return &*found;
        }
    }
    return nullptr;
}

Method methodOf(const Lane& lane) {
    const Method& method = *findMethod(lane.integrator);
    return method.isOwn ? ownMethod(lane.coefficients.value()) : method;
}

Lane laneBeside(const Lane& other, std::string_view id) {
    return {.integrator = std::string(id),
            .dt = other.dt,
            .friction = other.friction,
            .settings = other.settings,
            .coordinates = id.empty() || findMethod(id)->isIntegrator() ? other.coordinates : Coordinates::Cartesian};
}

Method ownMethod(const Coefficients& coefficients) {
    Method method = *std::ranges::find_if(
        methods(), [&](const Method& own) { return own.isOwn && own.coefficients.index() == coefficients.index(); });
    method.coefficients = coefficients;
    method.order = findOrder(coefficients).order;
    if (const Tableau* pair = method.tableau(); pair != nullptr && !pair->bHat.empty()) {
        method.errorOrder = 1 + std::min(method.order, findOrder(Tableau{pair->a, pair->bHat}).order);
    }
    if (method.splitting() != nullptr) {
        // A copy of a named method treats drag and joints as that does.
        const auto named = std::ranges::find(methods(), coefficients, &Method::coefficients);
        const bool isCopy = named != methods().end();
        method.scheme = isCopy ? named->scheme : method.scheme;
        method.kickMethods = isCopy ? named->kickMethods : std::vector{gaussOfOrder(method.order)};
        method.meetsJointsByImpulses = isCopy && named->meetsJointsByImpulses;
    }
    return method;
}

// A few steps of order p - 1 would do. A stiff scene needs one that damps as the method itself does.
Method starterOf(const Method& method) {
    Method starter = *findMethod(method.isImplicit() ? "radau5" : "rk4");
    if (starter.order < method.order) {
        starter = ownMethod(gaussOfOrder(method.order));
        starter.name = Phrase("Gauss–Legendre");
    }
    return starter;
}

// Störmer and Verlet's method for any two parts drifts by the trapezoidal rule.
const Tableau& driftMethodOf(const Method& splitting) {
    return splitting.scheme == Scheme::Verlet ? *findMethod("trapezoidal")->tableau() : splitting.kickMethods.front();
}

bool isEngineKey(std::string_view key) {
    constexpr std::array<std::string_view, 7> keys{"substeps",  "iterations", "warm_start", "correction",
                                                   "baumgarte", "slop",       "compliance"};
    return std::ranges::count(keys, key) > 0;
}

bool usesEngineKey(const Lane& lane, std::string_view key) {
    using enum EngineSettings::Correction;
    if (lane.integrator == "xpbd") {
        return key == "substeps" || key == "iterations" || key == "compliance";
    }
    return lane.integrator == "sequential-impulses" &&
           (key == "iterations" || key == "warm_start" || key == "correction" ||
            (key == "baumgarte" && lane.engine.correction == Baumgarte) ||
            (key == "slop" && lane.engine.correction != None));
}

int iterationsOf(const Lane& lane) {
    return static_cast<int>(std::clamp(lane.engine.iterations.value_or(lane.integrator == "xpbd" ? 1 : 8), 1.0, 1e6));
}

Phrase groupOf(const Method& method) {
    return method.isGameEngine()               ? Phrase("Game engines")
           : method.isOwn || method.isReplay() ? Phrase("Your own")
           : method.isAdaptive()               ? Phrase("Adaptive")
           : method.splitting() != nullptr     ? Phrase("Splitting")
           : method.multistep() != nullptr     ? Phrase("Multistep")
           : method.isImplicit()               ? Phrase("Implicit Runge–Kutta")
                                               : Phrase("Explicit Runge–Kutta");
}

bool canChoose(const Scene& scene, const Method& method) {
    return method.isIntegrator() || (method.isGameEngine() && !scene.isEquation());
}

bool choosesSteps(const Scene& scene) {
    return std::ranges::any_of(scene.lanes, [](const Lane& lane) { return lane.integrator != automaticId; });
}

} // namespace impetus::scene
