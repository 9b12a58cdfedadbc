#include "core/base/text/message.h"

#include "core/base/text/number_text.h"

#include <map>

namespace impetus::base {
namespace {

Language& presentLanguage() {
    static Language language;
    return language;
}

} // namespace

Argument::Argument(double number) : text(withDecimalSign(numberText(number))) {}

void setLanguage(Language language) {
    presentLanguage() = std::move(language);
}

std::string_view translated(const Message& message) {
    if (presentLanguage() && !message.english.empty()) {
        if (const std::string_view own = presentLanguage()(message); !own.empty()) {
            return own;
        }
    }
    return message.many.empty() || message.count == 1 ? message.english : message.many;
}

std::string_view decimalSign() {
    // Translators: one half, to show your decimal sign. Write 0.5 or 0,5.
    return std::string_view(Phrase("0.5")) == "0,5" ? "," : ".";
}

std::string filled(const Message& message, std::initializer_list<Argument> arguments) {
    const bool isPlural = !message.many.empty();
    const std::string count = std::to_string(message.count);
    std::map<std::string_view, std::string_view> values;
    const Argument* next = arguments.begin();
    forEachNewHole(isPlural ? message.many : message.english, isPlural, [&](std::string_view hole) {
        if (next != arguments.end()) {
            values[hole] = next++->text;
        }
    });
    if (isPlural) {
        values["{count}"] = count;
    }
    // In one pass, so that braces in a user's text stay as they are. So does a hole that a translation misspells.
    std::string_view rest = translated(message);
    std::string text;
    for (std::string_view hole = holeIn(rest); !hole.empty(); hole = holeIn(rest)) {
        const auto start = static_cast<std::size_t>(hole.data() - rest.data());
        text.append(rest.substr(0, start)).append(values.try_emplace(hole, hole).first->second);
        rest.remove_prefix(start + hole.size());
    }
    return text.append(rest);
}

} // namespace impetus::base
