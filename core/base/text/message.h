#pragma once

#include "core/storeys.h"

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>

// Every message that people read is one whole template, so that a translator can reorder it:
//
//     say("{body} has no {key}.", inQuotes(name), key)
//     sayCount(rows, "One row of {file} is empty.", "{count} rows of {file} are empty.", file)
//
// The arguments fill the holes in the order in which the English first names them, and the compiler counts them.
// scripts/messages gathers the templates into the catalogue.
namespace impetus::base {

/// The name of the first hole that starts at or after `from`, with its braces. Empty if there is none.
constexpr std::string_view holeIn(std::string_view text, std::size_t from = 0) {
    for (std::size_t open = text.find('{', from); open != std::string_view::npos; open = text.find('{', open + 1)) {
        const std::size_t close = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", open + 1);
        if (close != std::string_view::npos && close > open + 1 && text[close] == '}') {
            return text.substr(open, close + 1 - open);
        }
    }
    return {};
}

/// Calls `visit` with each hole that is the first of its name, but for the count of a plural.
template <class Visit>
constexpr void forEachNewHole(std::string_view text, bool isPlural, Visit visit) {
    for (std::string_view hole = holeIn(text); !hole.empty(); hole = holeIn(text, hole.data() - text.data() + 1)) {
        if (text.data() + text.find(hole) == hole.data() && !(isPlural && hole == "{count}")) {
            visit(hole);
        }
    }
}

/// A literal with so many holes.
template <std::size_t count, bool isPlural = false>
struct Template {
    consteval Template(const char* text) : english(text) {
        std::size_t holes = 0;
        forEachNewHole(text, isPlural, [&](std::string_view /*hole*/) { ++holes; });
        if (holes != count) {
            throw "A message needs one argument for each of its holes.";
        }
    }

    const char* english;
};

/// What fills a hole: text, or a number in full with the language's decimal sign.
struct Argument {
    Argument(std::string_view words) : text(words) {}
    Argument(double number);
    /// For Qt's strings.
    template <class Text>
        requires requires(const Text& words) { words.toStdString(); }
    Argument(const Text& words) : text(words.toStdString()) {}
    template <class Whole>
        requires std::is_integral_v<Whole>
    Argument(Whole number) : text(std::to_string(number)) {}

    std::string text;
};

/// A template as the catalogue has it. Only a plural has `many` and a count.
struct Message {
    std::string_view english;
    std::string_view many;
    long long count = 0;
    /// Sets the words of lessons apart from the program's own, where a "spring" or a "light" may be something else.
    std::string_view context;
};

/// Gives a message's template in another language, or nothing where it has none. What it gives must stay valid.
using Language = std::function<std::string_view(const Message&)>;
/// Empty for English. Nothing may be running on another thread.
void setLanguage(Language language);
std::string_view translated(const Message& message);
/// The language's own: a point or a comma. Files always have a point.
std::string_view decimalSign();
std::string filled(const Message& message, std::initializer_list<Argument> arguments);

/// A message in a table. It is translated whenever it is read.
class Phrase {
public:
    constexpr Phrase() = default;
    consteval explicit Phrase(const char* text) : m_english(text) {}

    operator std::string_view() const { return translated({m_english}); }
    std::string_view english() const { return m_english; }
    bool empty() const { return m_english.empty(); }

private:
    std::string_view m_english;
};

template <class... Values>
std::string say(Template<sizeof...(Values)> text, const Values&... values) {
    return filled({text.english}, {Argument(values)...});
}

template <class... Values>
std::string say(Phrase phrase, const Values&... values) {
    return filled({phrase.english()}, {Argument(values)...});
}

/// The hole {count} takes no argument.
template <class Whole, class... Values>
std::string sayCount(Whole count, const char* one, Template<sizeof...(Values), true> many, const Values&... values) {
    return filled({one, many.english, static_cast<long long>(count)}, {Argument(values)...});
}

} // namespace impetus::base
