#include "core/view/working/iteration_text.h"

#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/phrases.h"
#include "core/scene/schema/scope.h"
#include "core/view/drawing/numbers.h"
#include "core/view/figures/figure_extent.h"
#include "core/view/working/notation.h"
#include "core/view/working/step_text.h"

#include <algorithm>

namespace impetus::view {
namespace {

/// A pin has two rows and a flat contact two points, so those that are alike are numbered.
Words rowNamesOf(const Scene& scene, const IterationTrace& iteration) {
    constexpr std::array names{Phrase("{joint}"),      Phrase("{joint}"),          Phrase("{joint}, drive"),
                               Phrase("{pair}, push"), Phrase("{pair}, friction"), Phrase("{pair}, rolling")};
    Words plain;
    for (const IterationTrace::RowState& row : iteration.rows) {
        const std::string whose =
            row.joint >= 0 ? nameInFormulas(scene, {Part::Joint, static_cast<std::size_t>(row.joint)})
                           : say("{body} on {other}", shownName(scene.bodies[row.b]), shownName(scene.bodies[row.a]));
        plain.push_back(onOneLine(say(names.at(static_cast<std::size_t>(row.kind)), whose), 60));
    }
    Words numbered = plain;
    for (std::size_t i = 0; i < plain.size(); ++i) {
        if (std::ranges::count(plain, plain[i]) > 1) {
            numbered[i] += ' ' + std::to_string(std::ranges::count(std::span(plain).first(i + 1), plain[i]));
        }
    }
    return numbered;
}

Words schemeOf(const Model& model) {
    if (model.method().scheme == Scheme::Xpbd) {
        return {say("Each substep $s$ begins with $v ← v + s\\,a$ and $x ← x + s\\,v$. Each iteration then moves the "
                    "bodies along each row by"),
                R"($Δλ = -\frac{C + αλ/s^2}{w + α/s^2}$)",
                say("where $C$ is the stretch or the gap, $w$ is one over the effective mass, and $α$ is the "
                    "compliance. At the end, $v$ is the change in $x$ over $s$.")};
    }
    return {say("The step begins with $v ← v + h\\,a$. Each iteration then gives each row the impulse"),
            R"($Δp = m\,(b - J\,v)$)",
            say("where $m$ is the effective mass, $J\\,v$ is the row's rate, and $b$ is its aim. The sum of a "
                "contact's impulses is kept at 0 or more, and that of its friction within $μ$ times it. At the end, $x "
                "← x + h\\,v$.")};
}

} // namespace

std::string iterationName(const Model& model, const IterationTrace& iteration) {
    const Lane& lane = model.lane();
    const bool isXpbd = model.method().scheme == Scheme::Xpbd;
    const std::string name = iteration.number > 0
                                 ? say("Iteration {number} of {all}", iteration.number, iterationsOf(lane))
                             : isXpbd                ? say("After the free flight")
                             : lane.engine.warmStart ? say("After the warm start")
                                                     : say("Before the first iteration");
    return isXpbd && lane.engine.substeps > 1
               ? say("Substep {number} of {all}: {stage}", iteration.substep + 1, lane.engine.substeps, name)
               : name;
}

std::string iterationText(const Model& model, const StepWorking& working, std::size_t shown) {
    const Scene& scene = model.scene();
    const std::vector<IterationTrace>& all = working.trace.iterations;
    if (working.outcome != Outcome::Stepped || all.empty()) {
        return markdownSection(stepHeading(model, working), circumstancesOf(model, working));
    }
    const IterationTrace& now = all[shown];
    const IterationTrace& before = all[now.number > 0 ? shown - 1 : shown];
    const bool isXpbd = model.method().scheme == Scheme::Xpbd;
    const auto amount = [&](const std::string& number, std::string_view unit) {
        return markdownText(withSceneUnit(scene, number, unit));
    };

    Words lines;
    if (now.rows.empty()) {
        lines.push_back(say("No joint or contact holds this body in this step."));
    } else {
        const Words names = rowNamesOf(scene, now);
        const bool follows = before.rows.size() == names.size() && before.substep == now.substep;
        // Round-off would read as a miss.
        const auto number = [&](double value, double size) {
            return readableNumber(std::abs(value) < 1e-12 * size ? 0 : value, 3);
        };
        for (std::size_t i = 0; i < names.size(); ++i) {
            const IterationTrace::RowState& row = now.rows[i];
            const std::string added = number(follows ? row.sum - before.rows[i].sum : 0, std::abs(row.sum));
            lines.push_back(markdownText(names[i]) + ": " +
                            (row.isClamped
                                 ? say("adds {added}. The sum, {sum}, is at its bound.", added, number(row.sum, 0))
                                 : say("adds {added}. The sum is {sum}, and the miss {miss}.", added,
                                       number(row.sum, 0), number(row.miss, all.front().residual))));
        }
        lines.push_back(say("Impulses are in {impulse_unit}. A miss is how far a row still is from its aim; the worst "
                            "of all is {miss}.",
                            amount({}, "N s"), amount(readableNumber(now.residual, 3), isXpbd ? "m" : "m/s")));
    }
    const Vec2 value = isXpbd ? now.body.position : now.body.velocity;
    lines.push_back(say(isXpbd ? Phrase("{body} is now at {place}.") : Phrase("{body} now moves at {velocity}."),
                        markdownText(shownName(scene.bodies[working.trace.body])),
                        amount("(" + joined({readableNumber(value.x), readableNumber(value.y)}, listSeparator()) + ")",
                               isXpbd ? "m" : "m/s")));
    return markdownSection(stepHeading(model, working), lines) +
           markdownSection(say(model.method().name), schemeOf(model));
}

Figure iterationFigure(const Model& model, const StepWorking& working, std::size_t shown) {
    const std::vector<IterationTrace>& all = working.trace.iterations;
    Figure figure{.title = say("Impulses"),
                  .x = {say("Iteration")},
                  .y = {.name = say("Sum of the impulses"), .unit = "N s", .includesZero = true},
                  .unitNames = model.scene().view.figure.units};
    if (all.empty() || all[shown].rows.empty()) {
        figure.message = say("This step has no impulses to draw.");
        return figure;
    }
    const IterationTrace& now = all[shown];
    const Words names = rowNamesOf(model.scene(), now);
    for (std::size_t i = 0; i < names.size() && figure.curves.size() < hueCount; ++i) {
        Curve curve{.label = names[i], .lane = static_cast<int>(figure.curves.size())};
        for (const IterationTrace& one : all) {
            if (one.substep == now.substep && i < one.rows.size()) {
                curve.steps.push_back(curve.points.size());
                curve.points.push_back({static_cast<double>(one.number), one.rows[i].sum});
            }
        }
        if (std::ranges::any_of(curve.points, [](Vec2 point) { return point.y != 0; })) {
            figure.curves.push_back(std::move(curve));
        }
    }
    figure.x.range = {0, static_cast<double>(iterationsOf(model.lane()))};
    figure.y.atLeast = extentOf(figure).y;
    for (Curve& curve : figure.curves) {
        std::erase_if(curve.points, [&](Vec2 point) { return point.x > now.number; });
        curve.steps.resize(curve.points.size());
    }
    return figure;
}

} // namespace impetus::view
