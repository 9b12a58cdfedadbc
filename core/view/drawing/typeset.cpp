#include "core/view/drawing/typeset.h"

#include "core/base/text/number_text.h"
#include "core/view/drawing/typeset_symbols.h"

#include <utility>

namespace impetus::view {
namespace {

std::string bracketed(const std::string& spelling) {
    return characterCount(spelling) > 1 ? "(" + spelling + ")" : spelling;
}

/// In small characters, if there are such for all of it.
std::string scriptSpelling(const std::string& spelling, bool raised) {
    static const std::array<Words, 2> small{Words{"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"},
                                            Words{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"}};
    if (spelling.find_first_not_of("0123456789") != std::string::npos) {
        return (raised ? "^" : "_") + bracketed(spelling);
    }
    std::string digits;
    for (const char digit : spelling) {
        digits += small.at(raised ? 1 : 0).at(digit - '0');
    }
    return digits;
}

} // namespace

/// Reads a formula from left to right, setting each part as it goes. Sizes are in pixels to the em.
class Typesetter {
public:
    // In JSON, a single backslash before "frac" or "beta" makes a control character.
    Typesetter(const std::string& tex, const Font& font)
        : m_tex(replaced(replaced(tex, "\f", "\\f"), "\b", "\\b")), m_font(font) {}

    Typeset whole() {
        const double size = m_fullSize;
        Typeset formula = row(size);
        while (m_next < m_tex.size()) {
            ++m_next;
            append(formula, word("}", size));
            append(formula, row(size));
        }
        return formula;
    }

private:
    static constexpr int deepestNesting = 24;

    static void append(Typeset& row, const Typeset& part) { row.place(part, {row.m_width, 0}); }
    static Pen ruleAt(double size) { return {{}, size / 16, Pen::FlatCap, Pen::RoundJoin}; }

    char peek() const { return m_tex[m_next]; }
    std::string_view rest() const { return std::string_view(m_tex).substr(m_next); }

    std::string takeCharacter() {
        const std::string_view character = firstCharacters(rest(), 1);
        m_next += character.size();
        return std::string(character);
    }

    bool atEnd() const { return m_next >= m_tex.size(); }

    void skipSpaces() {
        while (!atEnd() && trimmed(rest().substr(0, 1)).empty()) {
            ++m_next;
        }
    }

    Typeset word(const std::string& text, double size, bool italic = false) const {
        const Font font{std::max(1, nearestWhole(size)), m_font.bold, italic, true, m_font.family};
        const TextHeight ink = typeface()->inkOf(text, font);
        Typeset formula;
        formula.m_words.push_back({text, {}, font});
        formula.m_spelling = text;
        formula.m_width = typeface()->widthOf(text, font) + (italic ? 0.04 * size : 0);
        formula.m_ascent = std::max(0.5 * size, ink.ascent);
        formula.m_descent = std::max(0.0, ink.descent);
        return formula;
    }

    /// Up to a closing brace or \right, which is left unread.
    Typeset row(double size, bool fenced = false) {
        Typeset formula;
        bool afterOperand = false;
        for (skipSpaces(); !atEnd() && peek() != '}' && !(fenced && atRightFence()); skipSpaces()) {
            const bool isInNumber = atDecimalComma();
            SymbolKind kind = SymbolKind::Ordinary;
            Typeset part = withScripts(peek() == '^' || peek() == '_' ? Typeset() : atom(size, kind), size);
            kind = isInNumber ? SymbolKind::Ordinary : kind;
            const double squeeze = size < 0.8 * m_fullSize ? 0.2 : 1;
            const SymbolSpacing spacing = spacingOf(kind, afterOperand, peek() == '(');
            if (kind == SymbolKind::Relation || (kind == SymbolKind::Operator && afterOperand)) {
                part.m_spelling = std::string(" ").append(part.m_spelling).append(" ");
            }
            formula.place(part, {formula.m_width + squeeze * spacing.before * size, 0});
            formula.m_width += squeeze * spacing.after * size;
            afterOperand = kind == SymbolKind::Ordinary || kind == SymbolKind::Variable;
        }
        return formula;
    }

    bool atDecimalComma() const {
        const auto isDigit = [this](std::size_t at) {
            return at < m_tex.size() && m_tex[at] >= '0' && m_tex[at] <= '9';
        };
        return peek() == ',' && decimalSign() == "," && isDigit(m_next - 1) && isDigit(m_next + 1);
    }

    bool atRightFence() const { return rest().starts_with("\\right") && !rest().starts_with("\\rightarrow"); }

    Typeset argument(double size) {
        skipSpaces();
        SymbolKind kind = SymbolKind::Ordinary;
        return atEnd() || peek() == '}' ? Typeset() : atom(size, kind);
    }

    Typeset atom(double size, SymbolKind& kind) {
        std::string text = takeCharacter();
        if (m_depth < deepestNesting && (text == "{" || text == "\\")) {
            ++m_depth;
            Typeset formula = text == "{" ? row(size) : command(size, kind);
            m_next += text == "{" && peek() == '}' ? 1 : 0;
            --m_depth;
            return formula;
        }
        while (isCombiningMark(firstCharacters(rest(), 1))) {
            text += takeCharacter();
        }
        const Symbol symbol = symbolFor(text);
        kind = symbol.kind;
        return word(symbol.text, size, kind == SymbolKind::Variable);
    }

    std::string commandName() {
        const std::size_t start = m_next;
        while ((peek() >= 'a' && peek() <= 'z') || (peek() >= 'A' && peek() <= 'Z')) {
            ++m_next;
        }
        return m_next == start ? takeCharacter() : m_tex.substr(start, m_next - start);
    }

    Typeset command(double size, SymbolKind& kind) {
        const std::string name = commandName();
        if (name == "frac" || name == "tfrac" || name == "dfrac") {
            return fraction(size, name == "tfrac" ? 0.7 : 0.9);
        }
        if (name == "sqrt") {
            return root(argument(size), size);
        }
        if (name == "text" || name == "mathrm" || name == "operatorname") {
            return word(bracedText(), size);
        }
        if (name == "left") {
            return fenced(size);
        }
        if (const std::string accent = accentFor(name); !accent.empty()) {
            return accented(argument(size), accent, size);
        }
        const Symbol symbol = symbolFor('\\' + name);
        kind = symbol.kind;
        return word(symbol.text, size, kind == SymbolKind::Variable);
    }

    std::string bracedText() {
        skipSpaces();
        const std::size_t end = m_tex.find('}', m_next);
        if (peek() != '{' || end == std::string::npos) {
            return {};
        }
        const std::size_t start = std::exchange(m_next, end + 1) + 1;
        return m_tex.substr(start, end - start);
    }

    Typeset withScripts(Typeset base, double size) {
        const double small = std::max(0.72 * size, 0.55 * m_fullSize);
        const double left = base.m_width;
        const double lift = std::max(0.42 * size, base.m_ascent - 0.45 * size);
        const double drop = std::max(0.22 * size, base.m_descent - 0.1 * size);
        for (skipSpaces(); peek() == '^' || peek() == '_'; skipSpaces()) {
            const bool raised = m_tex[m_next++] == '^';
            Typeset script = argument(small);
            script.m_spelling = scriptSpelling(script.m_spelling, raised);
            base.place(script, {left, raised ? -std::max(lift, script.m_descent + 0.25 * size) : drop});
        }
        return base;
    }

    Typeset fraction(double size, double shrink) {
        const double inner = std::max(shrink * size, 0.55 * m_fullSize);
        const Typeset above = argument(inner);
        const Typeset below = argument(inner);
        const double width = std::max(above.m_width, below.m_width) + 0.4 * size;
        const double bar = -0.32 * size;
        const double gap = 0.17 * size;
        Typeset formula;
        formula.place(above, {(width - above.m_width) / 2, bar - gap - std::max(above.m_descent, 0.08 * inner)});
        formula.place(below, {(width - below.m_width) / 2, bar + gap + std::max(below.m_ascent, 0.7 * inner)});
        formula.m_rules.push_back({{{0.1 * size, bar}, {width - 0.1 * size, bar}}, ruleAt(size)});
        formula.m_width = width;
        formula.m_spelling = bracketed(above.m_spelling) + "/" + bracketed(below.m_spelling);
        return formula;
    }

    static Typeset root(const Typeset& inside, double size) {
        const double top = -std::max(inside.m_ascent, 0.7 * size) - 0.16 * size;
        const double bottom = inside.m_descent + 0.05 * size;
        Typeset formula;
        formula.place(inside, {0.65 * size, 0});
        formula.m_spelling = "√" + bracketed(inside.m_spelling);
        formula.m_width += 0.1 * size;
        formula.m_ascent = ruleAt(size).width - top;
        formula.m_descent = bottom;
        formula.m_rules.push_back({{{0.05 * size, bottom - 0.38 * size},
                                    {0.16 * size, bottom - 0.45 * size},
                                    {0.33 * size, bottom},
                                    {0.58 * size, top},
                                    {formula.m_width, top}},
                                   ruleAt(size)});
        return formula;
    }

    Typeset accented(Typeset base, const std::string& accent, double size) const {
        Typeset mark = word(accent, accent.front() == '.' ? size : 0.7 * size);
        const double left = (base.m_width - mark.m_width) / 2 + 0.08 * size;
        const double inkBottom = typeface()->inkOf(accent, mark.m_words.front().font).descent;
        mark.m_width = 0;
        mark.m_spelling = accent == "."    ? "\u0307"
                          : accent == ".." ? "\u0308"
                          : accent == "→"  ? "\u20d7"
                          : accent == "–"  ? "\u0304"
                                           : accent;
        mark.m_ascent = 0.25 * size - inkBottom;
        base.place(mark, {left, -base.m_ascent - 0.1 * size - inkBottom});
        return base;
    }

    std::string fence() {
        skipSpaces();
        m_next += peek() == '\\' ? 1 : 0;
        const std::string text = takeCharacter();
        return text == "." ? std::string() : text;
    }

    /// \left( ... \right), with brackets as tall as what they hold.
    Typeset fenced(double size) {
        const std::string opening = fence();
        const Typeset inside = row(size, true);
        std::string closing;
        if (atRightFence()) {
            m_next += std::string_view("\\right").size();
            closing = fence();
        }
        const double tall = std::clamp(inside.m_ascent + inside.m_descent, size, 4 * size);
        const double shift = tall > size ? (inside.m_descent - inside.m_ascent) / 2 + 0.31 * tall : 0;
        Typeset formula;
        formula.place(word(opening, tall), {0, shift});
        append(formula, inside);
        formula.place(word(closing, tall), {formula.m_width, shift});
        return formula;
    }

    std::string m_tex;
    Font m_font;
    std::size_t m_next = 0;
    int m_depth = 0;
    double m_fullSize = m_font.pixels;
};

Typeset::Typeset(const std::string& tex, const Font& font) : Typeset(Typesetter(tex, font).whole()) {}

std::vector<LabelPart> partsOf(std::string_view label) {
    std::vector<LabelPart> parts;
    std::size_t done = 0;
    for (std::size_t open = label.find('$'); open != std::string_view::npos;) {
        const std::size_t close = label.find('$', open + 1);
        if (close == std::string_view::npos) {
            break;
        }
        const std::string_view inside = label.substr(open + 1, close - open - 1);
        const bool isMaths =
            !inside.empty() && trimmed(inside) == inside && label.substr(close + 1, 1).find_first_of("0123456789") != 0;
        if (isMaths) {
            parts.push_back({label.substr(done, open - done)});
            parts.push_back({inside, true});
            done = close + 1;
        }
        open = isMaths ? label.find('$', done) : close;
    }
    parts.push_back({label.substr(done)});
    return parts;
}

bool hasMaths(std::string_view label) {
    return label.find('$') != std::string_view::npos && partsOf(label).size() > 1;
}

std::string spelledOut(std::string_view label) {
    std::string text;
    for (const auto& [part, isMaths] : partsOf(label)) {
        text += isMaths ? Typeset(std::string(part), Font()).m_spelling : std::string(part);
    }
    return text;
}

Typeset Typeset::ofLabel(std::string_view label, const Font& font) {
    Typeset whole;
    for (const auto& [text, isMaths] : partsOf(label)) {
        if (isMaths) {
            whole.place(Typeset(replaced(std::string(text), "\\frac", "\\tfrac"), font), {whole.m_width, 0});
        } else if (!text.empty()) {
            whole.m_words.push_back({std::string(text), {whole.m_width, 0}, font});
            whole.m_width += typeface()->widthOf(text, font);
        }
    }
    return whole;
}

void Typeset::place(const Typeset& part, Vec2 origin) {
    for (const Drawing::Text& word : part.m_words) {
        m_words.emplace_back(word).place += origin;
    }
    for (const Drawing::Path& rule : part.m_rules) {
        std::ranges::for_each(m_rules.emplace_back(rule).points, [&](Vec2& point) { point += origin; });
    }
    m_spelling += part.m_spelling;
    m_width = std::max(m_width, origin.x + part.m_width);
    m_ascent = std::max(m_ascent, part.m_ascent - origin.y);
    m_descent = std::max(m_descent, part.m_descent + origin.y);
}

Drawing Typeset::drawn(Vec2 origin, const Colour& colour, bool turned) const {
    const auto placed = [&](Vec2 point) { return origin + (turned ? -perp(point) : point); };
    Drawing parts;
    for (const Drawing::Text& word : m_words) {
        parts.add(Drawing::Text{word.text, placed(word.place), word.font, colour, Align::Start, turned});
    }
    for (Drawing::Path rule : m_rules) {
        rule.pen.colour = colour;
        std::ranges::transform(rule.points, rule.points.begin(), placed);
        parts.add(std::move(rule));
    }
    return parts;
}

} // namespace impetus::view
