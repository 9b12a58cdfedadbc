#pragma once

#include "core/base/text/words.h"
#include "core/scene/schema/quantity.h"
#include "core/scene/types/scene.h"

namespace impetus::view {

/// One formula on a chart, in words.
struct Series {
    Series(const Scene& scene, const std::string& text);
    /// To be drawn: under the user's name for it, or else with a bare formula as mathematics.
    static Series drawn(const Scene& scene, const std::string& text, const std::string& name = {});

    std::string formula;
    /// With no quantity, unless the formula is just the name of one.
    Reading reading;
    /// "Velocity x", or the formula itself.
    std::string name;
    /// In SI, and under the scene's own names.
    std::string unit;
    std::string ownUnit;
    /// "cart", "air on ball", or empty.
    std::string whose;
    /// Its two halves, where it has them.
    std::string source;
    std::string body;
    /// "Horizontal velocity of cart".
    std::string title;
    /// What the user calls it, if anything.
    std::string ownName;
};

std::vector<Series> seriesOf(const Scene& scene, const std::vector<std::string>& formulas);

std::vector<Series> drawnSeriesOf(const Scene& scene, const Chart& chart);

/// What some series have in common, and what tells each from the others.
struct SeriesWords {
    explicit SeriesWords(const std::vector<Series>& series);

    std::string axisName;
    std::string unit;
    std::string title;
    Words labels;
};

} // namespace impetus::view
