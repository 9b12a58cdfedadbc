#include "core/scene/types/view.h"

#include "core/base/text/words.h"

#include <algorithm>

namespace impetus::scene {

bool ChartAxis::namesRadians() const {
    const std::string words = ' ' + lowerCase(label);
    for (std::size_t at = words.find("rad"); at != std::string::npos; at = words.find("rad", at + 1)) {
        if (words[at - 1] < 'a' || words[at - 1] > 'z') {
            return true;
        }
    }
    return false;
}

void Chart::setName(std::size_t curve, const std::string& name) {
    names.resize(std::max(names.size(), curve + 1));
    names[curve] = name;
    while (!names.empty() && names.back().empty()) {
        names.pop_back();
    }
}

void Chart::removeCurve(std::size_t curve) {
    for (std::size_t later = curve; later < y.size(); ++later) {
        setName(later, nameOf(later + 1));
    }
    y.erase(y.begin() + static_cast<std::ptrdiff_t>(curve));
}

} // namespace impetus::scene
