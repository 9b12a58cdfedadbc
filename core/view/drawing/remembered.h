#pragma once

#include "core/view/drawing/font.h"

#include <map>

namespace impetus::view {

/// A layout asks for the same few measures many times, and a player shapes the text anew for each.
template <class Measure>
auto remembered(std::string_view text, const Font& font, const Measure& measure) {
    constexpr std::size_t most = 4000;
    thread_local std::map<std::pair<std::string, Font>, decltype(measure())> known;
    if (known.size() > most) {
        known.clear();
    }
    const auto [entry, isNew] = known.try_emplace({std::string(text), font});
    if (isNew) {
        entry->second = measure();
    }
    return entry->second;
}

} // namespace impetus::view
