#include "core/view/working/notation.h"

#include "core/base/text/number_text.h"
#include "core/view/figures/axis_scale.h"

#include <cmath>
#include <locale>
#include <span>
#include <utility>

namespace impetus::view {

std::string fractionText(double value, int digits) {
    std::string decimal = digits == 0 ? withDecimalSign(numberText(value)) : numberText(value, digits);
    // The convergents of a continued fraction are the only candidates.
    double rest = std::abs(value) - std::floor(std::abs(value));
    for (double earlier = 0, denominator = 1; rest > 0 && denominator < 1e5;) {
        const double whole = std::floor(1 / rest + 1e-9);
        rest = 1 / rest - whole;
        earlier = std::exchange(denominator, whole * denominator + earlier);
        const double numerator = std::round(value * denominator);
        const bool typedAsDecimal = denominator > 10 && numberText(value).size() < 10;
        if (denominator < 1e5 && numerator / denominator == value && !typedAsDecimal) {
            return (numberText(numerator, 15) + "/" + numberText(denominator, 15));
        }
    }
    return decimal;
}

std::string texNumber(double value) {
    const std::string text = numberText(value, 4);
    return text.find('e') == std::string::npos ? text : replaced(text, "e", "\\times 10^{") + "}";
}

std::string texFactor(double value) {
    return value < 0 ? "(" + texNumber(value) + ")" : texNumber(value);
}

std::string texFraction(double value) {
    const std::string text = fractionText(std::abs(value));
    return text.find('/') == std::string::npos
               ? texNumber(value)
               : (value < 0 ? "-\\tfrac{" : "\\tfrac{") + replaced(text, "/", "}{") + "}";
}

std::string weightedTerms(const std::vector<double>& weights, const Words& terms, const std::string& times) {
    Words parts;
    for (std::size_t j = 0; j < weights.size(); ++j) {
        if (weights[j] != 0) {
            const std::string sign = weights[j] < 0 ? "-\\," : parts.empty() ? "" : "+\\,";
            parts.push_back(joined(
                {sign, std::abs(weights[j]) == 1 ? "" : texFraction(std::abs(weights[j])) + times, terms[j]}, ""));
        }
    }
    return joined(parts, "$ $");
}

std::string weightedSum(const std::string& step, const std::vector<double>& weights, const Words& terms,
                        const std::string& times) {
    const std::string sum = weightedTerms(weights, terms, times);
    const bool needsBrackets = sum.find('$') != std::string::npos || sum.starts_with('-');
    return sum.empty() ? sum : " + " + step + (needsBrackets ? "\\,(" + sum + ")" : times + sum);
}

std::string markdownSection(const std::string& heading, const Words& lines) {
    return lines.empty() ? std::string() : "**" + heading + "**\n\n" + joined(lines, "\n\n") + "\n\n";
}

std::string markdownTable(const Words& headings, const Words& names, const std::vector<std::vector<double>>& rows) {
    std::string table;
    std::string rule;
    for (const std::string& heading : headings) {
        table += "| " + heading + ' ';
        rule += rule.empty() ? "|:---" : "|---:";
    }
    table += "|\n" + rule + "|\n";
    for (std::size_t i = 0; i < names.size(); ++i) {
        table += "| " + names[i];
        for (const double value : std::span(rows[i]).first(headings.size() - 1)) {
            table += " | " + (std::isinf(value) ? "∞" : readableNumber(value));
        }
        table += " |\n";
    }
    return table;
}

std::string markdownText(const std::string& text) {
    const std::locale& ascii = std::locale::classic();
    const std::string line = onOneLine(text);
    std::string escaped;
    for (std::size_t i = 0; i < line.size(); ++i) {
        // As an entity, so that neither Markdown nor the search for formulas sees it. But Qt ends bold type at one.
        const bool isDecimalPoint = line[i] == '.' && std::isdigit(line[i + 1], ascii);
        const bool isMarkup = (std::ispunct(line[i], ascii) || std::iscntrl(line[i], ascii)) && !isDecimalPoint;
        escaped += isMarkup ? "&#" + std::to_string(line[i]) + ';' : line.substr(i, 1);
    }
    return escaped;
}

} // namespace impetus::view
