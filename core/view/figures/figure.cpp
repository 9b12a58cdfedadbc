#include "core/view/figures/figure.h"

#include "core/scene/schema/unit_names.h"

namespace impetus::view {

std::string Figure::amount(double value, std::string_view unit, int digits) const {
    return withUnit(unitNames, readableNumber(value, digits), unit);
}

} // namespace impetus::view
