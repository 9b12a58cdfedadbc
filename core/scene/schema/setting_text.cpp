#include "core/scene/schema/setting_text.h"

#include "core/base/formula/typed_number.h"
#include "core/base/text/number_text.h"
#include "core/base/text/words.h"

#include <algorithm>

namespace impetus::scene {
namespace {

/// As in "3,4" or "(0,5; 2)".
std::optional<Vec2> typedVector(std::string_view text) {
    if (text.size() >= 2 && (text.front() == '[' || text.front() == '(') &&
        (text.back() == ']' || text.back() == ')')) {
        text = text.substr(1, text.size() - 2);
    }
    const char between = text.find(';') == std::string_view::npos ? ',' : ';';
    if (std::ranges::count(text, between) != 1) {
        return std::nullopt;
    }
    return Vec2{typedNumber(text.substr(0, text.find(between))), typedNumber(text.substr(text.find(between) + 1))};
}

/// Text that is not of the kind stays text, for setPath() to refuse with what is allowed.
Value typedValue(std::string_view text, Kind kind) {
    const std::string word = lowerCase(text);
    if (kind == Kind::Number) {
        return word == "null" ? Value() : isPlainNumber(text) ? Value(parseNumber(text)) : std::string(text);
    }
    if (kind == Kind::Flag && (word == "true" || word == "false")) {
        return word == "true";
    }
    if (const std::optional<Vec2> vector = kind == Kind::Vector ? typedVector(text) : std::nullopt) {
        return *vector;
    }
    return std::string(text);
}

} // namespace

std::string applySetting(Scene& scene, std::string_view setting) {
    std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) {
        throw InputError(say("\"{setting}\" must be a name, a dot, a key and a value, as in air.beta=2.", setting));
    }
    // A name may hold an equals sign, and so may a title.
    while (!findPath(scene, trimmed(setting.substr(0, equals))) && equals < setting.rfind('=')) {
        equals = setting.find('=', equals + 1);
    }
    std::string path(trimmed(setting.substr(0, equals)));
    setPath(scene, path, typedValue(trimmed(setting.substr(equals + 1)), resolvePath(scene, path).kind()));
    return path;
}

} // namespace impetus::scene
