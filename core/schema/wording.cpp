#include "core/schema/wording.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>

namespace impetus {
namespace {

constexpr std::size_t longestQuote = 60;

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

struct ValueWording {
    std::string operator()(std::monostate /*unset*/) const { return "null"; }
    std::string operator()(bool flag) const { return flag ? "true" : "false"; }
    std::string operator()(double number) const {
        std::array<char, 32> digits{};
        return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
    }
    std::string operator()(Vec2 v) const { return "[" + (*this)(v.x) + ", " + (*this)(v.y) + "]"; }
    std::string operator()(const std::string& text) const { return inQuotes(text); }
    std::string operator()(const std::vector<Vec2>& points) const {
        return "a list of " + std::to_string(points.size()) + " points";
    }
};

} // namespace

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lower;
}

std::string shortened(std::string_view text) {
    if (text.size() <= longestQuote) {
        return std::string(text);
    }
    std::size_t end = longestQuote;
    const auto isInsideCharacter = [&] { return (static_cast<unsigned char>(text[end]) & 0xc0U) == 0x80U; };
    while (end > 0 && isInsideCharacter()) {
        --end;
    }
    return std::string(text.substr(0, end)) + "…";
}

std::string inQuotes(std::string_view text) {
    return '"' + shortened(text) + '"';
}

std::string valueText(const Value& value) {
    return std::visit(ValueWording{}, value);
}

std::string alternatives(std::span<const std::string_view> words) {
    std::string list;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) {
            list += i + 1 < words.size() ? ", " : " or ";
        }
        list += shortened(words[i]);
    }
    return list;
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> words) {
    const std::string wanted = lowerCase(typed.substr(0, longestQuote));
    std::string_view nearest;
    std::size_t least = std::max<std::size_t>(wanted.size(), 3) / 2 + 1;
    for (const std::string_view word : words) {
        const std::string known = lowerCase(word.substr(0, longestQuote));
        std::size_t distance = editDistance(wanted, known);
        // "euler" is nearer to "explicit-euler" than the count of missing letters says.
        if (wanted.size() >= 3 && known.find(wanted) != std::string::npos) {
            distance = std::min<std::size_t>(distance, 1);
        }
        if (distance < least) {
            least = distance;
            nearest = word;
        }
    }
    return nearest.empty() ? "" : " Did you mean " + inQuotes(nearest) + "?";
}

std::string unknownWord(std::string_view what, std::string_view typed, std::span<const std::string_view> words) {
    std::string sentence = "There is no " + std::string(what) + " " + inQuotes(typed) + "." + suggestion(typed, words);
    if (!words.empty() && words.size() <= 30) {
        sentence += " It can be " + alternatives(words) + ".";
    }
    return sentence;
}

std::string allowedFor(const Parameter& parameter, Kind kind) {
    const auto range = [&] {
        return "from " + valueText(parameter.range.min) + " to " + valueText(parameter.range.max);
    };
    switch (kind) {
    case Kind::Number:
        return "a number " + range() + (parameter.unit.empty() ? "" : " " + std::string(parameter.unit));
    case Kind::Vector:
        return "two numbers [x, y], each " + range();
    case Kind::Flag:
        return "true or false";
    case Kind::Points:
        return "a list of points [[x, y], …] with coordinates " + range();
    case Kind::Choice:
        return alternatives(parameter.choices);
    case Kind::BodyName:
        return "the name of a body";
    case Kind::ForceName:
        return "the name of a force";
    case Kind::JointName:
        return "the name of a joint";
    case Kind::Formula:
        return "a formula in quotes";
    case Kind::Path:
        return "a parameter, or a key by its path, such as \"air.beta\"";
    case Kind::Text:
    case Kind::LongText:
        break;
    }
    return "text in quotes";
}

std::string refusal(std::string_view subject, std::string_view value, std::string_view allowed) {
    return std::string(subject).append(" is ").append(value).append(", but must be ").append(allowed).append(".");
}

std::string_view keyOf(Part part) {
    constexpr std::array<std::string_view, 11> keys{"",        "lanes", "bodies",     "forces",      "joints", "inputs",
                                                    "sliders", "view",  "parameters", "view.charts", "figure"};
    return keys.at(static_cast<std::size_t>(part));
}

std::string locationOf(Item item) {
    const std::string key(keyOf(item.part));
    return item.part == Part::Scene || item.part == Part::View || item.part == Part::Figure
               ? key
               : key + "[" + std::to_string(item.index) + "]";
}

std::string below(std::string_view location, std::string_view key) {
    return std::string(location).append(location.empty() || key.empty() ? "" : ".").append(key);
}

std::string locationOf(const Scene& scene, Item item, const Parameter& parameter) {
    return item.part == Part::Parameter ? below(keyOf(item.part), shortened(scene.parameters[item.index].name))
                                        : below(below(locationOf(item), parameter.group), parameter.key);
}

std::string subjectOf(const Scene& scene, Item item, const Parameter& parameter) {
    if (item.part == Part::Parameter && parameter.key == "value") {
        return shortened(scene.parameters[item.index].name);
    }
    return below(parameter.key == "name" ? "" : shortened(nameOf(scene, item)), parameter.key);
}

} // namespace impetus
