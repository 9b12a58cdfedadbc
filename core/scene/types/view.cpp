#include "core/scene/types/view.h"

#include <algorithm>

namespace impetus::scene {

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
