#include "core/scene/schema/lesson_words.h"

#include "core/base/text/number_text.h"
#include "core/base/text/words.h"
#include "core/scene/schema/parameters.h"

#include <algorithm>
#include <functional>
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

/// All but the notes.
Scene withEachText(Scene lesson, const std::function<std::string(std::string_view)>& changed) {
    constexpr std::array<std::string_view, 8> keysOfWords{"title", "topic",   "keywords", "question",
                                                          "label", "x_label", "y_label",  "ask"};
    std::vector<Part> parts{Part::Scene, Part::Parameter, Part::Chart, Part::Figure};
    parts.insert(parts.end(), listedParts.begin(), listedParts.end());
    for (const Item item : itemsOf(lesson, parts)) {
        for (const Parameter& key : allParameters(item.part)) {
            if (std::ranges::count(keysOfWords, key.key) > 0) {
                key.set(lesson, item.index, changed(std::get<std::string>(key.get(lesson, item.index))));
            }
        }
    }
    for (Chart& chart : lesson.view.charts) {
        std::ranges::transform(chart.names, chart.names.begin(), changed);
    }

    if (!lesson.data.runs.empty()) {
        lesson.data.label = changed(lesson.data.label);
        lesson.data.source = changed(lesson.data.source);
    }
    return lesson;
}

std::vector<std::string> textsOf(const Scene& lesson) {
    std::vector<std::string> texts{lesson.notes};
    withEachText(lesson, [&](std::string_view text) { return texts.emplace_back(text); });
    return texts;
}

} // namespace

Scene translatedLesson(Scene lesson) {
    lesson.notes = translatedNotes(lesson.notes);
    return withEachText(std::move(lesson), lessonText);
}

Scene reworded(Scene scene, const Scene& before, const Scene& after) {
    const std::vector<std::string> old = textsOf(before);
    const std::vector<std::string> fresh = textsOf(after);
    const auto changed = [&](std::string_view text) {
        const auto place = static_cast<std::size_t>(std::ranges::find(old, text) - old.begin());
        return place < old.size() && old.size() == fresh.size() ? fresh[place] : std::string(text);
    };
    scene.notes = changed(scene.notes);
    return withEachText(std::move(scene), changed);
}

std::string translatedName(std::string_view name) {
    const std::size_t stem = name.find_last_not_of("0123456789 ") + 1;
    return lessonText(name.substr(0, stem)).append(name.substr(stem));
}

} // namespace impetus::scene
