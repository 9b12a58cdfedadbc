#include "core/view/working/method_findings.h"

#include "core/view/drawing/numbers.h"
#include "core/view/figures/axis_scale.h"
#include "core/view/working/notation.h"

namespace impetus::view {
namespace {

/// Of the conditions that one order fails. An order that has more than this, and holds, gets one line.
constexpr std::ptrdiff_t mostListed = 9;

std::string ticked(bool holds, const std::string& text, const Colour& otherwise, const Theme& theme) {
    return "<span style=\"color: " + (cssOf(holds ? theme.text : otherwise)) + "\">" + (holds ? "✓" : "✗") + "&nbsp;" +
           text + "</span>";
}

/// Coefficients that come out of a determinant are a rounding away from their fractions.
std::string nearFraction(double value) {
    const double inverse = 1 / value;
    for (int numerator = 1; numerator < 10; ++numerator) {
        if (const double denominator = std::round(numerator * inverse);
            std::abs(denominator * value / numerator - 1) < 1e-9) {
            return denominator == 1 ? std::to_string(numerator)
                                    : std::to_string(numerator) + "/" + fixedNumber(denominator, 0);
        }
    }
    return readableNumber(value, 4);
}

std::string polynomialHtml(const std::vector<double>& coefficients) {
    std::string html = "1";
    for (std::size_t power = 1; power < coefficients.size(); ++power) {
        if (const double value = coefficients[power]; value != 0) {
            const std::string factor = nearFraction(std::abs(value));
            const std::string z = power == 1 ? "z" : "z<sup>" + std::to_string(power) + "</sup>";
            html +=
                (value < 0 ? " −&nbsp;" : " +&nbsp;") + (factor == "1"              ? z
                                                         : factor.starts_with("1/") ? z + factor.substr(1)
                                                                                    : joined({factor, z}, "&nbsp;"));
        }
    }
    return html;
}

std::string rootText(Complex root) {
    const auto part = [](double value) { return readableNumber(std::abs(value) < 1e-7 ? 0 : value, 3); };
    return std::abs(root.imag()) < 1e-7 ? part(root.real())
                                        : part(root.real()) + "&nbsp;±&nbsp;" + part(root.imag()) + "i";
}

std::string stabilityHtml(const Method& method, const MethodProperties& properties, const Theme& theme) {
    if (method.splitting() != nullptr) {
        return say("On a spring it is stable up to ωh = {limit}.", readableNumber(properties.longestOnSpring, 4));
    }
    if (method.tableau() != nullptr) {
        const std::string above = polynomialHtml(properties.function.numerator);
        const std::string below = polynomialHtml(properties.function.denominator);
        return "R(z) = " + (below == "1" ? above : (above == "1" ? above : "(" + above + ")") + " / (" + below + ")");
    }
    Words roots;
    for (const Complex root : properties.roots) {
        roots.push_back(root.imag() > -1e-7 ? rootText(root) : "");
    }
    return ticked(properties.meetsRootCondition,
                  say("Root condition: Σ α ζ<sup>j</sup> = 0 at {roots}", joined(roots, ", ")), theme.warning, theme);
}

std::string conditionHtml(const OrderCondition& condition, const Theme& theme) {
    const double wanted = condition.denominator == 0 ? 0 : 1.0 / condition.denominator;
    const bool nearly = std::abs(condition.value - wanted) < 1e-3 * wanted;
    const bool holds = condition.holds != Holds::No;
    const std::string equation = condition.sum + (condition.holds == Holds::ToRounding ? " ≈ " : " = ") +
                                 (condition.denominator > 1 ? "1/" : "") + std::to_string(condition.denominator);
    return ticked(holds,
                  holds
                      ? equation
                      : say("{condition}, but is {value}", equation, readableNumber(condition.value, nearly ? 11 : 3)),
                  theme.warning, theme);
}

std::string conditionsHtml(const OrderFinding& finding, const Theme& theme) {
    std::string html = "<table cellspacing=\"0\" cellpadding=\"1\">";
    for (int order = 1; order <= finding.conditions.back().order; ++order) {
        const auto own = std::ranges::equal_range(finding.conditions, order, {}, &OrderCondition::order);
        Words lines;
        for (const OrderCondition& condition : own) {
            if (std::ssize(own) <= mostListed || (condition.holds == Holds::No && std::ssize(lines) < mostListed)) {
                lines.push_back(conditionHtml(condition, theme));
            }
        }
        if (const auto failed = std::ranges::count(own, Holds::No, &OrderCondition::holds);
            std::ssize(own) > mostListed) {
            const std::string text =
                failed == 0 ? sayCount(own.size(), "its condition", "all {count} conditions")
                            : sayCount(own.size(), "its one condition", "{failed} of its {count} conditions", failed);
            lines.insert(lines.begin(), ticked(failed == 0, text, theme.warning, theme));
        }
        html +=
            "<tr><td>" + say("Order&nbsp;{order}", order) + "&nbsp;</td><td>" + joined(lines, "<br>") + "</td></tr>";
    }
    return html + "</table>";
}

} // namespace

std::string verdictOn(const Method& method, const MethodProperties& properties) {
    const auto& [order, digits, conditions] = properties.order;
    const std::string kind = method.isImplicit() ? say("Implicit") : say("Explicit");
    if (order == 0) {
        return kind + ", " + say("inconsistent");
    }
    const std::string reached =
        order == highestCheckedOrder ? say("order {order} or more", order) : say("order {order}", order);
    return joined({kind,
                   digits > 0 ? sayCount(digits, "{order} to 1 digit", "{order} to {count} digits", reached) : reached,
                   properties.embeddedOrder ? say("paired with {order}", *properties.embeddedOrder) : "",
                   properties.orderUnderDrag < order ? say("or {order} under drag", properties.orderUnderDrag) : "",
                   properties.meetsRootCondition ? "" : say("but unstable")},
                  ", ");
}

std::string findingsHtml(const Method& method, const MethodProperties& properties, const Theme& theme) {
    const Words traits{ticked(properties.isAStable, say("A&#8209;stable"), theme.mutedText, theme),
                       ticked(properties.isLStable, say("L&#8209;stable"), theme.mutedText, theme),
                       ticked(properties.isSymmetric, say("symmetric"), theme.mutedText, theme),
                       ticked(properties.isSymplectic, say("symplectic"), theme.mutedText, theme)};
    const std::string letters = method.splitting() != nullptr
                                    ? say("d and k are the drifts and kicks so far; D and K sum with them.")
                                : method.multistep() != nullptr ? say("t counts steps from the middle one.")
                                                                : std::string();
    return "<div>" + joined(traits, "&nbsp; ") + "</div><div>" + stabilityHtml(method, properties, theme) + "</div>" +
           conditionsHtml(properties.order, theme) + "<div>" + letters + "</div>";
}

std::string whyNoConvergence(const Method& method, const MethodProperties& properties) {
    const auto unmet = std::ranges::find(properties.order.conditions, Holds::No, &OrderCondition::holds);
    std::string cause;
    if (properties.order.order == 0) {
        const std::string sum = readableNumber(unmet->value, 11);
        cause = method.tableau() != nullptr
                    ? say("The weights add up to {sum}, not 1.", sum)
                    : say("{sum} is {value}, not {wanted}.", unmet->sum, sum, unmet->denominator);
    } else if (!properties.meetsRootCondition) {
        cause = say("A root lies outside the unit circle, or twice on it.");
    }
    return cause.empty() ? cause : joined({cause, say("The lane runs, but no step is small enough to make it right.")});
}

} // namespace impetus::view
