#include "core/measured/heading.h"

#include "core/io/number_text.h"
#include "core/measured/cell_number.h"
#include "core/measured/data_unit.h"
#include "core/measured/grid.h"
#include "core/schema/wording.h"

#include <algorithm>
#include <array>

namespace impetus {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// Runs of letters, in lower case. Bytes past ASCII count as letters.
std::vector<std::string> wordsOf(std::string_view name) {
    std::vector<std::string> words(1);
    for (const char c : lowerCase(name)) {
        if ((c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) > 127) {
            words.back() += c;
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    words.resize(words.size() - (words.back().empty() ? 1 : 0));
    return words;
}

/// The list has a space on either side of each word.
bool isAmong(const std::string& word, std::string_view list) {
    return list.find(' ' + word + ' ') != nowhere;
}

std::string joinedWords(std::string_view before, std::string_view after) {
    return std::string(trimmedCell(std::string(trimmedCell(before)) + ' ' + std::string(trimmedCell(after))));
}

void takeRun(Heading& heading) {
    const std::string text = heading.name;
    const std::size_t colon = text.find(':');
    const std::size_t number = text.find_last_not_of("0123456789") + 1;
    const std::size_t wordEnd = text.substr(0, number).find_last_not_of(" #_") + 1;
    const std::size_t word = text.substr(0, wordEnd).find_last_of(" _") + 1;
    if (colon != nowhere && colon + 1 < text.size() && colon < text.find_first_of("([")) {
        heading.run = trimmedCell(text.substr(0, colon));
        heading.name = trimmedCell(text.substr(colon + 1));
    } else if (number < text.size() &&
               isAmong(lowerCase(text.substr(word, wordEnd - word)), " run trial drop essai serie série messung ")) {
        heading.run = text.substr(word);
        heading.name = word == 0 ? "Value" : trimmedCell(text.substr(0, word - 1));
    }
}

bool takeBracketedUnit(Heading& heading) {
    const std::string text = heading.name;
    for (std::size_t close = text.find_last_of(")]"); close != nowhere && close > 0;
         close = text.find_last_of(")]", close - 1)) {
        const std::size_t open = text.rfind(text[close] == ')' ? '(' : '[', close);
        if (open == nowhere) {
            break;
        }
        std::string_view inside = trimmedCell(std::string_view(text).substr(open + 1, close - open - 1));
        inside.remove_prefix(inside.starts_with("in ") ? 3 : 0);
        // As in "cm from floor".
        const std::string_view firstWord = inside.substr(0, inside.find_first_of(" ,"));
        const bool isSentence = !readUnit(inside) && firstWord != "in" && readUnit(firstWord);
        // Whatever else ends a heading in brackets may be a unit, and is not to be passed over. "x(t)" has none.
        const bool mayBeUnit =
            close + 1 == text.size() && inside.size() <= 20 && inside != "t" && !readCell(inside).isNumber();
        if (readUnit(inside) || isSentence || mayBeUnit) {
            heading.unit = isSentence ? firstWord : inside;
            heading.name = joinedWords(text.substr(0, open), text.substr(close + 1));
            return true;
        }
    }
    return false;
}

/// As in "t / ms", "x in cm", "v_cm_s" and "distCm".
void takeTrailingUnit(Heading& heading) {
    const std::string text = heading.name;
    for (std::size_t at = 1; at + 1 < text.size(); ++at) {
        const bool isCapital = text[at] >= 'A' && text[at] <= 'Z' && text[at - 1] >= 'a' && text[at - 1] <= 'z';
        if (!isCapital && std::string_view("/_,- ").find(text[at]) == nowhere) {
            continue;
        }
        std::string_view rest = trimmedCell(std::string_view(text).substr(isCapital ? at : at + 1));
        rest.remove_prefix(rest.starts_with("in ") || rest.starts_with("en ") ? 3 : 0);
        const std::string_view name = trimmedCell(std::string_view(text).substr(0, at));
        // The h of "x_h" and the n of "x_n" are more likely subscripts.
        const bool isSubscript = text[at] != '/' && (rest == "h" || rest == "n" || rest == "j" || rest == "min");
        if (readUnit(rest) && !isSubscript) {
            heading.unit = rest;
            heading.name = name;
            return;
        }
    }
    // As in "millis" and "degrees".
    if (text.size() > 4 && readUnit(text)) {
        heading.unit = text;
    }
}

} // namespace

Heading readHeading(std::string_view text) {
    Heading heading{text.size() <= 300 ? withPlainSigns(text) : shortened(text)};
    std::ranges::replace_if(
        heading.name, [](unsigned char c) { return c < ' '; }, ' ');
    takeRun(heading);
    if (!takeBracketedUnit(heading)) {
        takeTrailingUnit(heading);
    }
    // The unit may follow the run, as in "Trial 2 (cm)".
    if (heading.run.empty()) {
        takeRun(heading);
    }
    return heading;
}

std::string unitInCell(std::string_view cell) {
    const Heading heading = readHeading(cell);
    return heading.name.empty() ? heading.unit : readUnit(cell) ? std::string(cell) : "";
}

Meaning meaningOf(std::string_view name) {
    using enum Meaning;
    // The first that has one of the name's words wins, so "Angular velocity" is a spin and "Time (velocity)" a time.
    constexpr std::array<std::pair<Meaning, std::string_view>, 10> lists{{
        {Uncertainty, " uncertainty error err sigma σ δt Δt Δx Δy delta dt sd std fehler incertitude incertidumbre "},
        {Time, " time timestamp elapsed seconds millis micros zeit tiempo temps tempo tid tijd czas aika čas idő zaman "
               "waktu время Время 时间 時間 시간 "},
        {Frame, " frame frames slice bild image fotograma "},
        {Spin, " ω omega spin angular gyroscope winkelgeschwindigkeit "},
        {Acceleration, " a ax ay az acc accel acceleration beschleunigung aceleración accélération "},
        {Speed, " speed "},
        {Velocity, " v vx vy vz vel velocity geschwindigkeit velocidad vitesse "},
        {Angle, " θ θr φ theta phi angle winkel ángulo "},
        {Force, " f fx fy force kraft fuerza "},
        {Position,
         " x y z h s d dist pos position height distance altitude displacement höhe weg ort posición altura hauteur "},
    }};
    std::vector<std::string> words = wordsOf(name);
    if (!words.empty() && words.front() == "t" && words.size() <= 2) {
        return Time;
    }
    // A letter that names a body, as in "mass A x", is no quantity.
    if (words.size() > 2 && words.back().size() <= 2 && words[words.size() - 2].size() == 1 &&
        words.front() == "mass") {
        words.erase(words.begin(), words.end() - 1);
    }
    for (const auto& [meaning, list] : lists) {
        if (std::ranges::any_of(words, [list = list](const std::string& word) { return isAmong(word, list); })) {
            return meaning;
        }
    }
    return Unknown;
}

char axisOf(std::string_view name) {
    char axis = 0;
    for (const std::string& word : wordsOf(name)) {
        axis = isAmong(word, " x vx ax fx horizontal ")                                       ? 'x'
               : isAmong(word, " y vy ay fy h vertical height altitude höhe altura hauteur ") ? 'y'
               : isAmong(word, " z vz az ")                                                   ? 'z'
                                                                                              : axis;
    }
    return axis;
}

} // namespace impetus
