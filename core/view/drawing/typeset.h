#pragma once

#include "core/view/drawing/drawing.h"

#include <vector>

namespace impetus::view {

struct LabelPart {
    /// A view of the label, without the $ signs.
    std::string_view text;
    bool isMaths = false;
};

/// Mathematics stands between $ signs. As in "$5 or $6", none begins or ends with a space, or is followed by a digit.
std::vector<LabelPart> partsOf(std::string_view label);
bool hasMaths(std::string_view label);

/// For where there is only plain text: "v₀² = 2gh".
std::string spelledOut(std::string_view label);

/// A formula in a small part of TeX's notation, set in type. docs/charts.md lists what it knows; anything else is
/// shown as it was typed.
class Typeset {
public:
    Typeset() = default;
    Typeset(const std::string& tex, const Font& font);
    /// One line of words and mathematics.
    static Typeset ofLabel(std::string_view label, const Font& font);

    double width() const { return m_width; }
    /// How far it reaches above and below its baseline.
    double ascent() const { return m_ascent; }
    double descent() const { return m_descent; }

    /// As real text and lines, from the start of the baseline. If it is turned, it reads upwards.
    Drawing drawn(Vec2 origin, const Colour& colour, bool turned = false) const;

private:
    friend class Typesetter;
    friend std::string spelledOut(std::string_view label);

    /// Takes in another formula with its origin at a point, and grows to hold it.
    void place(const Typeset& part, Vec2 origin);

    std::vector<Drawing::Text> m_words;
    std::vector<Drawing::Path> m_rules;
    std::string m_spelling;
    double m_width = 0;
    double m_ascent = 0;
    double m_descent = 0;
};

} // namespace impetus::view
