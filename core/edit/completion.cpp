#include "core/edit/completion.h"

#include "core/base/formula/expression.h"
#include "core/base/formula/tokens.h"
#include "core/base/text/words.h"
#include "core/scene/checks/formula_checks.h"
#include "core/scene/schema/scope.h"

#include <algorithm>

namespace impetus::edit {

namespace {

constexpr std::size_t mostCompletions = 60;

/// Words that end a name. Not all of them suit every owner.
std::vector<std::string> lastWords(const Scene& scene, bool isBare) {
    std::vector<std::string> words;
    if (isBare) {
        std::ranges::transform(parameterNames(scene), std::back_inserter(words), spelledName);
        words.insert(words.end(), ownBodyNames.begin(), ownBodyNames.end());
        std::ranges::transform(namesOf(scene, Part::Unknown), std::back_inserter(words), spelledName);
        words.emplace_back("pi");
    }
    for (const Quantity& quantity : quantities()) {
        words.emplace_back(quantity.id);
    }
    for (const Part part : namedParts) {
        for (const Parameter& key : isBare ? std::span<const Parameter>() : allParameters(part)) {
            for (const char* ending : {"", "_x", "_y"}) {
                words.push_back(std::string(key.key) + ending);
            }
        }
    }
    return words;
}

} // namespace

std::string_view unfinishedName(std::string_view text) {
    std::size_t start = 0;
    bool isQuoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        isQuoted = isQuoted != (text[i] == '\'');
        if (!isQuoted && std::string_view(" +-*/^<>=(),").find(text[i]) != std::string_view::npos) {
            start = i + 1;
        }
    }
    const std::string_view name = text.substr(start);
    return name.find_first_of("0123456789.") == 0 ? std::string_view() : name;
}

std::vector<std::string> completionsOf(const Scene& scene, Item item, std::string_view key, std::string_view name) {
    const std::string owner(name.substr(0, name.rfind('.') + 1));
    const std::string begun = lowerCase(name.substr(owner.size()));
    const auto isAllowed = [&](const std::string& whole) {
        try {
            checkFormula(scene, item, key, whole + " < 0");
            return true;
        } catch (const InputError&) {
            return false;
        }
    };
    std::vector<std::string> found;
    const auto fits = [&](const std::string& word) {
        const std::string lower = lowerCase(word);
        return (lower.starts_with(begun) || lower.starts_with('\'' + begun)) && found.size() < mostCompletions &&
               std::ranges::count(found, owner + word) == 0;
    };
    for (const std::string& word : lastWords(scene, owner.empty())) {
        if (!word.empty() && fits(word) && isAllowed(owner + word)) {
            found.push_back(owner + word);
        }
    }
    for (const Part part : namedParts) {
        for (const std::string_view other : namesOf(scene, part)) {
            const std::string word = spelledName(other) + '.';
            if (fits(word) && part != Part::Unknown &&
                (owner.empty() || (part != Part::Body && isAllowed(owner + word + "fx")))) {
                found.push_back(owner + word);
            }
        }
    }
    for (const Function& function : owner.empty() ? functions() : std::span<const Function>()) {
        if (const std::string word = std::string(function.name) + '('; fits(word)) {
            found.push_back(word);
        }
    }
    return found;
}

} // namespace impetus::edit
