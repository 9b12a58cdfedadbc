#include "core/view/working/impulse_text.h"

#include "core/scene/schema/phrases.h"
#include "core/view/drawing/numbers.h"
#include "core/view/figures/axis_scale.h"
#include "core/view/working/notation.h"

#include <algorithm>

namespace impetus::view {
namespace {

constexpr std::size_t mostImpulses = 4;

/// One impulse, as it acts on the traced body. Turning both axes round leaves every component as it is.
class ImpulseWorking {
public:
    ImpulseWorking(const Model& model, const ImpulseTrace& impulse, int body)
        : m_model(model), m_impulse(impulse), m_own(impulse.b == body ? 1 : 0),
          m_normal(m_own == 1 ? impulse.normal : -impulse.normal) {}

    std::string ofImpact() const {
        const ImpulseTrace::Blow& blow = *m_impulse.impact;
        Words lines{say("The impulse on {body} is $p = {impulse}${unit}.", nameOf(m_own), pairText(m_impulse.applied),
                        unit("N s")),
                    say("Its parts are along the normal $n = {normal}$ and the tangent $t = {tangent}$.",
                        pairText(m_normal), pairText(perp(m_normal)))};
        if (blow.welds) {
            lines.push_back(say("The bodies stick together, so it is whatever makes them move as one."));
        } else {
            lines.push_back(say("**1. Lever arms,** from each centre to the contact:"));
            lines.push_back(armTable());
            lines.push_back(
                say("**2. The response.** An impulse $p$ changes the relative velocity by $K\\,p$. Each body adds "
                    "$1/m$ to the diagonal of $K$, and $(r×n)^2/I$, $(r×t)^2/I$ and, off it, $(r×n)(r×t)/I$."));
            lines.push_back(responseTable());
            lines.push_back(say(blow.isShared
                                    ? Phrase("**3. The relative velocity,** with what other contacts and joints did at "
                                             "the same instant, is $u = {velocity}${unit}.")
                                    : Phrase("**3. The relative velocity** at the contact is $u = {velocity}${unit}."),
                                pairText(m_impulse.velocity), unit("m/s")));
            lines.push_back(
                say("**4. The no-slip impulse** would stop it: $-K^{-1}u = {impulse}$.", pairText(m_impulse.noSlip)));
            lines.push_back(say("**5. The cone.** {explanation}", coneText()));
            lines.push_back(say("**6. Restitution.** {explanation}", reboundText(blow)));
            lines.push_back(say("**7. Afterwards** $u = {velocity}$, and the velocities are:",
                                pairText(blow.velocityAfter, length(m_impulse.velocity))));
        }
        lines.push_back(velocityTable(blow));
        const std::string time = withSceneUnit(m_model.scene(), readableNumber(blow.time), "s");
        return markdownSection(say("Impact with {body}, at {time}", nameOf(1 - m_own), markdownText(time)), lines);
    }

    std::string ofContact() const {
        const bool isHeld = m_model.lane().friction == FrictionModel::Unclamped;
        return markdownSection(
            say("Contact with {body}", nameOf(1 - m_own)),
            {say("An impulse $p$ changes the relative velocity $u = {velocity}$ by $K\\,p$.",
                 pairText(m_impulse.velocity)),
             responseTable(),
             say("The no-slip impulse is $-K^{-1}u = {impulse}${unit}.", pairText(m_impulse.noSlip), unit("N s")),
             isHeld && m_impulse.applied != Vec2()
                 ? say("Unclamped friction applies $p = {impulse}$.", pairText(m_impulse.applied))
                 : coneText()});
    }

private:
    /// A part that is only the round-off of the whole, or of some larger number, is zero.
    static double cleaned(double part, double whole) { return std::abs(part) < 1e-9 * whole ? 0 : part; }

    static std::string pairText(Vec2 pair, double larger = 0) {
        const double whole = std::max(length(pair), larger);
        return "(" + joined({texNumber(cleaned(pair.x, whole)), texNumber(cleaned(pair.y, whole))}, listSeparator()) +
               ")";
    }

    int bodyOf(int side) const { return side == 0 ? m_impulse.a : m_impulse.b; }
    std::string nameOf(int side) const { return markdownText(shownName(m_model.scene().bodies[bodyOf(side)])); }
    /// With a space before it, if there is one.
    std::string unit(const char* name) const {
        return markdownText(withSceneUnit(m_model.scene(), "0", name)).substr(1);
    }

    std::string responseTable() const {
        const auto& k = m_impulse.k;
        const double across = cleaned(k[0][1], k[0][0]);
        return markdownTable({"$K$", say("normal"), say("tangent")}, {say("normal"), say("tangent")},
                             {{k[0][0], across}, {across, k[1][1]}});
    }

    std::string armTable() const {
        const BodyTable& table = m_model.bodies();
        Words names;
        std::vector<std::vector<double>> rows;
        for (const int side : {m_own, 1 - m_own}) {
            if (const int body = bodyOf(side); table.moves(body)) {
                const Vec2 arm =
                    m_model.scene().bodies[body].shape.type == ShapeType::Point ? Vec2() : m_impulse.arms.at(side);
                names.push_back(nameOf(side));
                rows.push_back({table.masses[body], table.turns(body) ? table.inertias[body] : INFINITY,
                                cleaned(cross(arm, m_normal), length(arm)),
                                cleaned(cross(arm, perp(m_normal)), length(arm))});
            }
        }
        return markdownTable({"", "$m$", "$I$", "$r×n$", "$r×t$"}, names, rows);
    }

    std::string velocityTable(const ImpulseTrace::Blow& blow) const {
        Words names;
        std::vector<std::vector<double>> rows;
        for (const int side : {m_own, 1 - m_own}) {
            if (!m_model.bodies().moves(bodyOf(side))) {
                continue;
            }
            const std::array states{blow.before.at(side), blow.after.at(side)};
            const double speed = length(states[0].velocity) + length(states[1].velocity);
            names.push_back(say("{body} before", nameOf(side)));
            names.push_back(say("after"));
            for (const BodyState& state : states) {
                rows.push_back({cleaned(state.velocity.x, speed), cleaned(state.velocity.y, speed),
                                cleaned(state.spin, speed / length(m_impulse.arms.at(side)))});
            }
        }
        return markdownTable({"", "$v_x$", "$v_y$", "$ω$"}, names, rows);
    }

    std::string coneText() const {
        const Vec2 wanted = m_impulse.noSlip;
        const Vec2 clamped = m_impulse.clamped;
        if (clamped == Vec2()) {
            return say("A contact never pulls, so nothing is applied.");
        }
        const bool isWhole = length(clamped - wanted) <= 1e-6 * length(wanted);
        if (m_model.lane().friction == FrictionModel::NoSlip) {
            return say("This lane allows no slip, and applies $p = {impulse}$.", pairText(clamped));
        }
        const std::string test =
            "$|p_t| = " + texNumber(cleaned(std::abs(wanted.y), length(wanted))) + "$ $" +
            (std::abs(wanted.y) > m_impulse.friction * wanted.x + 1e-9 * length(wanted) ? ">" : "≤") +
            " μ\\,p_n = " + texNumber(m_impulse.friction) + "\\cdot " + texFactor(wanted.x) + " = " +
            texNumber(m_impulse.friction * wanted.x) + "$";
        return isWhole ? say("{inequality}, so it is applied whole, and the contact grips.", test)
                       : say("{inequality}, so the contact slips. The impulse is the one on the edge of the cone that "
                             "still ends the approach: $p = {impulse}$.",
                             test, pairText(clamped));
    }

    std::string reboundText(const ImpulseTrace::Blow& blow) const {
        if (m_impulse.applied == m_impulse.clamped && blow.restitution == 0) {
            return say("With $e = 0$, or too small a hop to count, nothing is given back.");
        }
        const double owed = blow.restitution * m_impulse.clamped.x;
        std::string text = say("The contact gives back $e\\,p_n = {restitution}\\cdot {impulse} = {product}$.",
                               texNumber(blow.restitution), texNumber(m_impulse.clamped.x), texNumber(owed));
        if (blow.share < 1 && owed > 0) {
            text +=
                ' ' + say("All of that would create energy, so it gives ${impulse}$.", texNumber(blow.share * owed));
        }
        return text + ' ' +
               say("With the friction that the cone allows, the rebound is ${rebound}$, and the sum is $p = {sum}$.",
                   pairText(m_impulse.applied - m_impulse.clamped), pairText(m_impulse.applied));
    }

    const Model& m_model;
    const ImpulseTrace& m_impulse;
    int m_own;
    Vec2 m_normal;
};

std::string sectionsOf(const Model& model, const StepTrace& trace, bool ofImpacts) {
    std::vector<const ImpulseTrace*> shown;
    for (const ImpulseTrace& impulse : trace.impulses) {
        if (impulse.impact.has_value() == ofImpacts) {
            shown.push_back(&impulse);
        }
    }
    const std::size_t hidden = shown.size() - std::min(shown.size(), mostImpulses);
    std::ranges::stable_sort(shown, std::greater(),
                             [](const ImpulseTrace* impulse) { return length(impulse->applied); });
    shown.resize(shown.size() - hidden);
    std::ranges::sort(shown);
    std::string text;
    for (const ImpulseTrace* impulse : shown) {
        const ImpulseWorking working(model, *impulse, trace.body);
        text += ofImpacts ? working.ofImpact() : working.ofContact();
    }
    return hidden == 0
               ? text
               : text + sayCount(hidden, "One weaker one is not shown.", "{count} weaker ones are not shown.") + "\n\n";
}

} // namespace

std::string impactText(const Model& model, const StepTrace& trace) {
    return sectionsOf(model, trace, true);
}

std::string lastingContactText(const Model& model, const StepTrace& trace) {
    return sectionsOf(model, trace, false);
}

const ImpulseTrace* hardestImpact(const StepTrace& trace) {
    const auto hardest = std::ranges::max_element(
        trace.impulses, {}, [](const ImpulseTrace& impulse) { return impulse.impact ? length(impulse.applied) : -1; });
    return hardest != trace.impulses.end() && hardest->impact ? &*hardest : nullptr;
}

} // namespace impetus::view
