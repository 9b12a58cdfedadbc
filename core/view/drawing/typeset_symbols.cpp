#include "core/view/drawing/typeset_symbols.h"

#include "core/base/text/message.h"

#include <map>
#include <sstream>

namespace impetus::view {
namespace {

std::map<std::string, std::string> namedSymbols() {
    std::istringstream pairs(
        "alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ kappa κ lambda λ mu μ nu ν xi ξ "
        "pi π rho ρ sigma σ tau τ phi φ varphi φ chi χ psi ψ omega ω Gamma Γ Delta Δ Theta Θ Lambda Λ Pi Π Sigma Σ "
        "Phi Φ Psi Ψ Omega Ω cdot · times × pm ± mp ∓ div ÷ le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ sim ∼ "
        "propto ∝ equiv ≡ ll ≪ gg ≫ lt < gt > to → rightarrow → leftarrow ← Rightarrow ⇒ in ∈ infty ∞ partial ∂ "
        "nabla ∇ sum ∑ int ∫ ell ℓ perp ⊥ circ ∘ degree ° dots … ldots … cdots ⋯ prime ′ | ‖ { { } } % % $ $ _ _");
    std::map<std::string, std::string> symbols{{",", "\u2009"}, {";", " "},         {" ", " "},
                                               {"!", ""},       {"quad", "\u2003"}, {"qquad", "\u2003\u2003"}};
    for (std::string name; pairs >> name;) {
        pairs >> symbols[name];
    }
    return symbols;
}

SymbolKind kindOfCharacter(std::string_view character) {
    const auto isAmong = [&](std::string_view all) { return all.find(character) != std::string_view::npos; };
    // UTF-8 sorts as its characters do.
    const auto isWithin = [&](std::string_view first, std::string_view last) {
        return character >= first && character <= last;
    };
    if (isAmong("+−·×±∓÷")) {
        return SymbolKind::Operator;
    }
    if (isAmong("=<>≤≥≠≈∼∝≡≪≫→←⇒∈")) {
        return SymbolKind::Relation;
    }
    if (isAmong("([{ \u00a0\u2003\u2009")) {
        return SymbolKind::Opening;
    }
    if (isAmong("∑∫")) {
        return SymbolKind::Function;
    }
    if (isAmong(",;")) {
        return SymbolKind::Punctuation;
    }
    // Latin, small Greek and Cyrillic letters slant. Greek capitals do not.
    const bool slants =
        isWithin("A", "Z") || isWithin("a", "z") || isWithin("À", "ɏ") || isWithin("ά", "ӿ") || isAmong("µℓ");
    return slants ? SymbolKind::Variable : SymbolKind::Ordinary;
}

} // namespace

Symbol symbolFor(const std::string& token) {
    static const std::map<std::string, std::string> named = namedSymbols();
    constexpr std::string_view functions =
        " sin cos tan arcsin arccos arctan sinh cosh tanh ln log exp min max lim det Re Im ";
    std::string text = token;
    if (token.starts_with('\\')) {
        const std::string name = token.substr(1);
        if (functions.find(' ' + name + ' ') != std::string_view::npos) {
            // Translators: the sine, in a formula.
            return {name == "sin" ? say("sin") : name, SymbolKind::Function};
        }
        text = named.contains(name) ? named.at(name) : token;
    }
    text = replaced(replaced(replaced(text, "-", "−"), "'", "′"), "~", " ");
    return {text, text.empty() ? SymbolKind::Ordinary : kindOfCharacter(firstCharacters(text, 1))};
}

bool isCombiningMark(std::string_view character) {
    return (character >= "\u0300" && character <= "\u036f") || (character >= "\u20d0" && character <= "\u20f0");
}

std::string accentFor(const std::string& name) {
    static const std::map<std::string, std::string> accents{{"dot", "."}, {"ddot", ".."}, {"vec", "→"},
                                                            {"bar", "–"}, {"hat", "ˆ"},   {"tilde", "~"}};
    return accents.contains(name) ? accents.at(name) : "";
}

SymbolSpacing spacingOf(SymbolKind kind, bool afterOperand, bool beforeBracket) {
    switch (kind) {
    case SymbolKind::Relation:
        return {0.25, 0.25};
    case SymbolKind::Operator:
        return afterOperand ? SymbolSpacing{0.18, 0.18} : SymbolSpacing{};
    case SymbolKind::Function:
        return {afterOperand ? 0.17 : 0, beforeBracket ? 0 : 0.17};
    case SymbolKind::Punctuation:
        return {0, 0.2};
    default:
        return {};
    }
}

} // namespace impetus::view
