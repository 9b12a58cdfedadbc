#pragma once

#include "core/scene/schema/parameters.h"

namespace impetus::scene {

/// Of a parameter or a slider.
const std::optional<Draw>& drawOf(const Scene& scene, Item item);
std::optional<Draw>& drawOf(Scene& scene, Item item);
/// The parameter that a slider moves, which then has the draw; or else the slider itself.
Item drawnItemOf(const Scene& scene, std::size_t slider);

/// A number that each variant has its own value of.
struct DrawnNumber {
    std::string path;
    Draw draw;
};
/// The parameters, and then the sliders.
std::vector<DrawnNumber> drawnNumbersOf(const Scene& scene);
/// How many values it has.
double countOf(const Draw& draw);
/// How many variants there are before they repeat.
double variantCount(const Scene& scene);

/// The scene with each drawn number set, by whole-number arithmetic alone, so that every computer agrees. Variants
/// count from 1, and differ while combinations last. It has yet to be validated. Throws InputError.
Scene variantOf(Scene scene, int number);
/// A variant's number as it is typed. Throws InputError.
int parseVariant(std::string_view text);

} // namespace impetus::scene
