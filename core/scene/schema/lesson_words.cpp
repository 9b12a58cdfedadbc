#include "core/scene/schema/lesson_words.h"

#include "core/base/text/number_text.h"
#include "core/base/text/words.h"
#include "core/scene/schema/parameters.h"

#include <algorithm>
#include <sstream>

namespace impetus::scene {
namespace {

std::string lessonText(std::string_view english) {
    return std::string(translated({.english = english, .context = "lesson"}));
}

/// A displayed formula is physics. Only the words within it are translated.
std::string translatedFormula(std::string tex) {
    constexpr std::string_view opening = "\\text{";
    for (std::size_t at = tex.find(opening); at != std::string::npos; at = tex.find(opening, at)) {
        at += opening.size();
        const std::size_t length = tex.find('}', at) - at;
        tex.replace(at, length, lessonText(tex.substr(at, length)));
    }
    return withDecimalSign(tex);
}

std::string translatedNotes(const std::string& notes) {
    std::string text;
    std::istringstream lines(notes + '\n');
    for (std::string line; std::getline(lines, line);) {
        text += (line.starts_with("$$") ? translatedFormula(line) : lessonText(line)) + '\n';
    }
    text.pop_back();
    return text;
}

} // namespace

Scene translatedLesson(Scene lesson) {
    constexpr std::array<std::string_view, 8> keysOfWords{"title", "topic",   "keywords", "question",
                                                          "label", "x_label", "y_label",  "ask"};
    std::vector<Part> parts{Part::Scene, Part::Parameter, Part::Chart, Part::Figure};
    parts.insert(parts.end(), listedParts.begin(), listedParts.end());
    for (const Item item : itemsOf(lesson, parts)) {
        for (const Parameter& key : allParameters(item.part)) {
            if (std::ranges::count(keysOfWords, key.key) > 0) {
                key.set(lesson, item.index, lessonText(std::get<std::string>(key.get(lesson, item.index))));
            }
        }
    }
    for (Chart& chart : lesson.view.charts) {
        std::ranges::transform(chart.names, chart.names.begin(), lessonText);
    }
    lesson.notes = translatedNotes(lesson.notes);
    if (!lesson.data.runs.empty()) {
        lesson.data.label = lessonText(lesson.data.label);
        lesson.data.source = lessonText(lesson.data.source);
    }
    return lesson;
}

std::string translatedName(std::string_view name) {
    const std::size_t stem = name.find_last_not_of("0123456789 ") + 1;
    return lessonText(name.substr(0, stem)).append(name.substr(stem));
}

} // namespace impetus::scene
