#pragma once

#include "core/base/text/words.h"
#include "core/view/drawing/geometry.h"

#include <memory>

namespace impetus::view {

/// Across: left, centre or right. Down: top, middle or bottom.
enum class Align { Start, Middle, End };

/// How far text reaches above and below its baseline.
struct TextHeight {
    double ascent = 0;
    double descent = 0;
};

/// It measures labels, which may have mathematics between $ signs.
struct Font {
    int pixels = 14;
    bool bold = false;
    bool italic = false;
    /// Its letters are not fitted to the pixels, so that a formula's parts keep their places at any scale.
    bool unhinted = false;
    /// Empty means the player's own.
    std::string family;

    double widthOf(std::string_view text) const;
    double ascent() const;
    double height() const;
    /// A fraction makes its line taller.
    TextHeight heightOf(std::string_view line) const;
    /// With an ellipsis in place of what does not fit.
    std::string elided(std::string_view text, double width, Align cutAt = Align::End) const;
    /// The longest start of a text that fits, up to a space if there is one.
    std::string_view firstLine(std::string_view text, double width) const;
    Words linesOf(std::string_view text, double width = HUGE_VAL) const;
    Vec2 sizeOf(std::string_view text, double width = HUGE_VAL) const;
    /// No larger than this one, and with no word or formula of the text wider than `width`, as far as it stays legible.
    Font fittedTo(std::string_view text, double width) const;
    /// The same, for the text as one line.
    Font shrunkTo(std::string_view line, double width) const;
    auto operator<=>(const Font&) const = default;
};

/// Measures text: the one service that a view needs from its player. Any thread may call it.
/// As it stands, it is a typewriter's.
struct Typeface {
    virtual ~Typeface() = default;
    virtual double widthOf(std::string_view text, const Font& font) const {
        return 0.6 * font.pixels * static_cast<double>(characterCount(text));
    }
    virtual TextHeight heightOf(const Font& font) const { return {0.93 * font.pixels, 0.24 * font.pixels}; }
    virtual TextHeight inkOf(std::string_view /*text*/, const Font& font) const { return {0.7 * font.pixels, 0}; }
};

/// Set it before anything is laid out.
std::unique_ptr<const Typeface>& typeface();

} // namespace impetus::view
