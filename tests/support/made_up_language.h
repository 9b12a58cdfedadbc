#pragma once

#include "core/base/text/words.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/scene_formulas.h"

#include <map>
#include <mutex>
#include <set>

namespace impetus::test {

inline bool isLatinLetter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

/// With `respelled` for each word, but in holes, formulas, tags and entities.
inline std::string withOtherWords(std::string_view english,
                                  const std::function<std::string(std::string_view)>& respelled) {
    std::string text;
    for (std::size_t i = 0; i < english.size();) {
        const std::size_t kind = std::string_view("{$<&").find(english[i]);
        const std::size_t end = kind < 4 ? english.find("}$>;"[kind], i + 1) : std::string_view::npos;
        const bool isKept = end != std::string_view::npos && (kind < 2 || english.find(' ', i) > end);
        const std::string_view word(english.begin() + i,
                                    std::find_if_not(english.begin() + i, english.end(), isLatinLetter));
        const std::size_t length = isKept ? end + 1 - i : std::max<std::size_t>(word.size(), 1);
        text += word.empty() ? std::string(english.substr(i, length)) : respelled(word);
        i += length;
    }
    return text;
}

/// With a Cyrillic letter for each Latin one.
inline std::string madeUp(std::string_view english) {
    return withOtherWords(english, [](std::string_view word) {
        std::string text;
        for (const char letter : word) {
            text += {'\xD0', static_cast<char>(0x90 + (letter & 0x1f))};
        }
        return text;
    });
}

/// With each word half as long again.
inline std::string drawnOut(std::string_view english) {
    return withOtherWords(english, [](std::string_view word) {
        return std::string(word).append(word.substr(word.size() - (word.size() == 1 ? 0 : (word.size() + 1) / 2)));
    });
}

/// Every message and every lesson is in such a language while this lives.
class MadeUpLanguage {
public:
    explicit MadeUpLanguage(std::string (*translate)(std::string_view) = madeUp) {
        setLanguage([this, translate](const Message& message) -> std::string_view {
            const std::string_view english = message.many.empty() ? message.english : message.many;
            const std::scoped_lock lock(m_mutex);
            return m_texts.try_emplace(std::string(english), translate(english)).first->second;
        });
    }
    ~MadeUpLanguage() { setLanguage({}); }

private:
    std::mutex m_mutex;
    std::map<std::string, std::string> m_texts;
};

/// The runs of three or more Latin letters.
inline std::set<std::string> latinWordsIn(std::string_view text) {
    std::set<std::string> words;
    for (auto start = text.begin(); start != text.end();) {
        const auto end = std::find_if_not(start, text.end(), isLatinLetter);
        if (end - start >= 3) {
            words.emplace(start, end);
        }
        start = std::find_if(end, text.end(), isLatinLetter);
    }
    return words;
}

/// Finds the English in texts about a scene, other than its own names, labels and formulas, and symbols.
class EnglishFinder {
public:
    explicit EnglishFinder(Scene scene) {
        allow("Impetus rad " + scene.data.label);
        for (const Item item : itemsOf(scene, std::array{Part::Scene, Part::Lane, Part::Body, Part::Force, Part::Joint,
                                                         Part::Input, Part::Slider, Part::Parameter, Part::Chart,
                                                         Part::Figure, Part::Readout, Part::Task})) {
            allow(nameOf(scene, item));
            for (const Parameter* key : parametersOf(scene, item)) {
                const Value value = key->get(scene, item.index);
                if (const auto* text = std::get_if<std::string>(&value); text != nullptr && key->kind != Kind::Choice) {
                    allow(*text);
                }
            }
        }
        for (const Chart& chart : scene.view.charts) {
            allow(joined(chart.names));
        }
        forEachFormulaWithNames(scene, [this](const std::string& formula, OwnNames /*own*/) { allow(formula); });
    }

    void allow(std::string_view text) {
        for (const std::string& word : latinWordsIn(text)) {
            // A force's name may head a line.
            m_allowed.insert({word, static_cast<char>(word[0] & ~0x20) + word.substr(1)});
        }
    }

    void look(std::string_view text) {
        for (const std::string& word : latinWordsIn(text)) {
            const auto whole = m_allowed.lower_bound(word);
            const bool isOwnCutShort =
                text.ends_with(word + "…") && whole != m_allowed.end() && whole->starts_with(word);
            if (!m_allowed.contains(word) && !isOwnCutShort && m_seen.insert(word).second) {
                found += word + " in " + std::string(firstCharacters(text.substr(text.find(word)), 40)) + '\n';
            }
        }
    }

    std::string found;

private:
    std::set<std::string> m_allowed;
    std::set<std::string> m_seen;
};

/// Its prose would excuse almost any word.
inline Scene withoutProse(Scene scene) {
    scene.title = scene.topic = scene.question = scene.notes = "§";
    for (SceneUnknown& unknown : scene.unknowns) {
        unknown.label.clear();
    }
    return scene;
}

} // namespace impetus::test
