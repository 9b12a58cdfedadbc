#include "core/base/formula/printer.h"

#include "core/base/formula/tokens.h"
#include "core/base/text/number_text.h"
#include "core/base/text/words.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace impetus::base {
namespace {

/// The lines of the grammar, from the loosest.
enum Binding { AsFormula, AsSum, AsProduct, AsSigned, AsPower, AsAngle, AsAtom };

struct Infix {
    Operation operation;
    std::string_view text;
    std::string_view tex;
    Binding own;
    Binding left;
    Binding right;
};

// clang-format off
constexpr std::array<Infix, 9> infixes{{
    {Operation::Less,           " < ",  " < ",  AsFormula, AsSum,     AsSum},
    {Operation::LessOrEqual,    " <= ", " ≤ ",  AsFormula, AsSum,     AsSum},
    {Operation::Greater,        " > ",  " > ",  AsFormula, AsSum,     AsSum},
    {Operation::GreaterOrEqual, " >= ", " ≥ ",  AsFormula, AsSum,     AsSum},
    {Operation::Add,            " + ",  " + ",  AsSum,     AsSum,     AsProduct},
    {Operation::Subtract,       " - ",  " − ",  AsSum,     AsSum,     AsProduct},
    {Operation::Multiply,       "*",    "\\, ", AsProduct, AsProduct, AsSigned},
    {Operation::Divide,         "/",    "",     AsProduct, AsProduct, AsSigned},
    {Operation::Power,          "^",    "",     AsPower,   AsAngle,   AsSigned},
}};
// clang-format on

const Infix* infixOf(const Expression& expression) {
    const auto found = std::ranges::find(infixes, expression.operation, &Infix::operation);
    return found == infixes.end() ? nullptr : &*found;
}

Binding bindingOf(const Expression& expression) {
    if (const Infix* infix = infixOf(expression)) {
        return infix->own;
    }
    return expression.operation == Operation::Negate    ? AsSigned
           : expression.operation == Operation::Degrees ? AsAngle
                                                        : AsAtom;
}

/// Each of these takes an expression with what has been written for it.
std::string textAs(const Expression& expression, const std::string& text, Binding least) {
    return bindingOf(expression) < least ? '(' + text + ')' : text;
}

std::string inTexBrackets(const std::string& tex) {
    return "\\left(" + tex + "\\right)";
}

std::string texAs(const Expression& expression, const std::string& tex, Binding least) {
    // A fraction bar holds its parts together.
    const Binding own = expression.operation == Operation::Divide ? AsPower : bindingOf(expression);
    return own < least ? inTexBrackets(tex) : tex;
}

using OperandTexts = std::span<const std::string>;

std::string argumentsOf(OperandTexts texts) {
    return joined({texts.begin(), texts.end()}, ", ");
}

std::string uprightTex(std::string words) {
    std::ranges::replace_if(
        words, [](char letter) { return letter == '{' || letter == '}' || letter == '\\'; }, ' ');
    return "\\text{" + words + "}";
}

/// v0 and vx get a subscript, and a Greek letter's name becomes the letter.
std::string wordTex(const std::string& word) {
    constexpr std::array<std::string_view, 12> greek{"alpha", "beta", "gamma", "delta", "theta", "lambda",
                                                     "mu",    "rho",  "sigma", "tau",   "phi",   "omega"};
    const bool isComponent = word.size() == 2 && word.find_first_of("vafp") == 0 && word.find_last_of("xy") == 1;
    const std::size_t stemEnd = isComponent ? 1 : std::min(word.find_first_of("_0123456789"), word.size());
    const std::string stem = word.substr(0, stemEnd);
    const bool isNamedLetter = std::ranges::count(greek, stem) > 0;
    const bool isOneLetter = std::ranges::count_if(stem, [](unsigned char b) { return (b & 0xc0U) != 0x80U; }) == 1;
    if (spelledName(word) != word || !(isNamedLetter || isOneLetter)) {
        return uprightTex(word);
    }
    const std::string index = word.substr(stemEnd + (word[stemEnd] == '_' ? 1 : 0));
    return (isNamedLetter ? "{\\" + stem + "}" : stem) + (index.empty() ? "" : "_{" + uprightTex(index) + "}");
}

std::string nameTex(const std::vector<std::string>& parts) {
    std::string owners;
    for (const std::string& part : std::span(parts).first(parts.size() - 1)) {
        owners.append(part).append(".");
    }
    return (owners.empty() ? "" : uprightTex(owners)) + wordTex(parts.back());
}

std::string numberTex(double number) {
    const std::string text = withDecimalSign(numberText(number));
    const std::size_t e = text.find('e');
    return e == std::string::npos ? text : text.substr(0, e) + " × 10^{" + text.substr(e + 1) + "}";
}

/// Factors stand side by side, unless the second begins with a digit or with a body's name.
std::string productTex(const Expression& product, OperandTexts texts) {
    const std::string right = texAs(product.operands[1], texts[1], AsPower);
    const bool needsDot =
        right.find_first_of("0123456789") == 0 || right.starts_with("\\frac") || product.operands[1].name.size() > 1;
    return texAs(product.operands[0], texts[0], AsProduct) + (needsDot ? " \\cdot " : "\\, ") + right;
}

std::string textOf(const Expression& expression, OperandTexts texts) {
    const auto part = [&](std::size_t i, Binding least) { return textAs(expression.operands[i], texts[i], least); };
    if (const Infix* infix = infixOf(expression)) {
        return part(0, infix->left).append(infix->text).append(part(1, infix->right));
    }
    switch (expression.operation) {
    case Operation::Number:
        return numberText(expression.number);
    case Operation::Name:
        return dottedName(expression.name);
    case Operation::Pi:
        return "pi";
    case Operation::Negate:
        return '-' + part(0, AsSigned);
    case Operation::Degrees:
        return part(0, AsAtom) + "°";
    default:
        return std::string(findFunction(expression.operation)->name) + '(' + argumentsOf(texts) + ')';
    }
}

std::string texOf(const Expression& expression, OperandTexts texts) {
    const auto part = [&](std::size_t i, Binding least) { return texAs(expression.operands[i], texts[i], least); };
    switch (expression.operation) {
    case Operation::Number:
        return numberTex(expression.number);
    case Operation::Name:
        return nameTex(expression.name);
    case Operation::Pi:
        return "π";
    case Operation::Negate:
        return "−" + part(0, AsPower);
    case Operation::Degrees:
        return part(0, AsAtom) + "°";
    case Operation::Multiply:
        return productTex(expression, texts);
    case Operation::Divide:
        return "\\frac{" + texts[0] + "}{" + texts[1] + "}";
    case Operation::Power:
        return '{' + part(0, AsAtom) + "}^{" + texts[1] + "}";
    case Operation::Sqrt:
        return "\\sqrt{" + texts[0] + "}";
    case Operation::Abs:
        return '|' + texts[0] + '|';
    default:
        break;
    }
    if (const Infix* infix = infixOf(expression)) {
        return part(0, infix->left).append(infix->tex).append(part(1, infix->right));
    }
    return uprightTex(std::string(findFunction(expression.operation)->name)) + inTexBrackets(argumentsOf(texts));
}

/// A long sum is a thousand levels deep, which is too many to write by recursion on a small stack.
std::string written(const Expression& whole, std::string (*write)(const Expression&, OperandTexts)) {
    std::vector<std::pair<const Expression*, std::size_t>> open{{&whole, 0}};
    std::vector<std::string> texts;
    while (!open.empty()) {
        auto& [expression, done] = open.back();
        if (done < expression->operands.size()) {
            const Expression* next = &expression->operands[done++];
            open.emplace_back(next, 0);
            continue;
        }
        std::string text = write(*expression, OperandTexts(texts).last(done));
        texts.resize(texts.size() - done);
        texts.push_back(std::move(text));
        open.pop_back();
    }
    return texts.front();
}

} // namespace

std::string dottedName(const std::vector<std::string>& parts) {
    Words spelled(parts.size());
    std::ranges::transform(parts, spelled.begin(), spelledName);
    return joined(spelled, ".");
}

std::string formulaText(const Expression& expression) {
    return written(expression, textOf);
}

std::string formulaTex(const Expression& expression) {
    return written(expression, texOf);
}

} // namespace impetus::base
