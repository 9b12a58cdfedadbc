#include "core/view/drawing/font.h"

#include "core/view/drawing/typeset.h"

namespace impetus::view {
namespace {

/// The greatest count of characters, up to `most`, for which `fits` holds.
std::size_t mostThatFit(std::size_t most, const std::function<bool(std::size_t)>& fits) {
    std::size_t known = 0;
    while (known < most) {
        const std::size_t tried = (known + most + 1) / 2;
        if (fits(tried)) {
            known = tried;
        } else {
            most = tried - 1;
        }
    }
    return known;
}

/// Where the word ends that goes on from `start`. A formula is one word.
std::size_t endOfWord(std::string_view text, std::size_t start) {
    std::size_t end = std::min(text.find(' ', start), text.size());
    for (const LabelPart& part : partsOf(text)) {
        const auto first = static_cast<std::size_t>(part.text.data() - text.data());
        if (part.isMaths && end >= first && end < first + part.text.size()) {
            end = std::min(text.find(' ', first + part.text.size()), text.size());
        }
    }
    return end;
}

} // namespace

std::unique_ptr<const Typeface>& typeface() {
    static std::unique_ptr<const Typeface> present = std::make_unique<Typeface>();
    return present;
}

double Font::widthOf(std::string_view text) const {
    return hasMaths(text) ? Typeset::ofLabel(text, *this).width() : typeface()->widthOf(text, *this);
}

double Font::ascent() const {
    return typeface()->heightOf(*this).ascent;
}

double Font::height() const {
    const TextHeight line = typeface()->heightOf(*this);
    return line.ascent + line.descent;
}

TextHeight Font::heightOf(std::string_view line) const {
    const TextHeight plain = typeface()->heightOf(*this);
    if (!hasMaths(line)) {
        return plain;
    }
    const Typeset label = Typeset::ofLabel(line, *this);
    return {std::max(plain.ascent, label.ascent()), std::max(plain.descent, label.descent())};
}

std::string Font::elided(std::string_view text, double width, Align cutAt) const {
    if (widthOf(text) <= width) {
        return std::string(text);
    }
    const std::size_t all = characterCount(text);
    const auto keeping = [&](std::size_t count) {
        const std::size_t before = count * static_cast<std::size_t>(cutAt) / 2;
        return std::string(firstCharacters(text, before))
            .append("…")
            .append(text.substr(firstCharacters(text, all - count + before).size()));
    };
    const std::string kept =
        keeping(mostThatFit(all, [&](std::size_t count) { return widthOf(keeping(count)) <= width; }));
    return widthOf(kept) <= width ? kept : "";
}

std::string_view Font::firstLine(std::string_view text, double width) const {
    if (std::isinf(width) || widthOf(text) <= width) {
        return text;
    }
    std::size_t end = 0;
    while (widthOf(text.substr(0, endOfWord(text, end + 1))) <= width) {
        end = endOfWord(text, end + 1);
    }
    if (end > 0 || hasMaths(text.substr(0, endOfWord(text, 1)))) {
        return text.substr(0, end > 0 ? end : endOfWord(text, 1));
    }
    const auto fits = [&](std::size_t count) { return widthOf(firstCharacters(text, count)) <= width; };
    return firstCharacters(text, std::max<std::size_t>(1, mostThatFit(characterCount(text), fits)));
}

Words Font::linesOf(std::string_view text, double width) const {
    Words lines;
    while (!text.empty()) {
        lines.emplace_back(firstLine(text.substr(0, text.find('\n')), width));
        text.remove_prefix(lines.back().size());
        text.remove_prefix(text.starts_with(' ') || text.starts_with('\n') ? 1 : 0);
    }
    return lines;
}

Vec2 Font::sizeOf(std::string_view text, double width) const {
    Vec2 size;
    for (const std::string& line : linesOf(text, width)) {
        const TextHeight own = heightOf(line);
        size = {std::max(size.x, widthOf(line)), std::ceil(size.y) + own.ascent + own.descent};
    }
    return size;
}

Font Font::fittedTo(std::string_view text, double width) const {
    Font font = *this;
    for (std::size_t start = 0; start < text.size(); start = endOfWord(text, start) + 1) {
        font.pixels = std::min(font.pixels, shrunkTo(text.substr(start, endOfWord(text, start) - start), width).pixels);
    }
    return font;
}

Font Font::shrunkTo(std::string_view line, double width) const {
    Font font = *this;
    while (3 * font.pixels > 2 * pixels && font.widthOf(line) > width) {
        --font.pixels;
    }
    return font;
}

} // namespace impetus::view
