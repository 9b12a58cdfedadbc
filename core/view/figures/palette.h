#pragma once

#include "core/base/text/words.h"
#include "core/scene/types/scene.h"
#include "core/view/drawing/theme.h"

#include <map>

namespace impetus::view {

/// In place of a lane's index or a hue, for what has none.
constexpr int noLane = -1;

/// What colour stands for in a scene, on the stage and on every chart alike. A hue is one of the theme's eight colours,
/// with its marker. It stands for a lane; but if a chart compares bodies it stands for a body, and each lane has a
/// pane.
class Palette {
public:
    Palette() = default;
    /// The chart counts beside the scene's own.
    explicit Palette(const Scene& scene, const Chart& chart = {});

    bool isByBody() const { return m_isByBody; }
    /// The body is -1 for what is of the whole lane.
    int hueOf(int lane, int body = -1) const;
    Colour colourOf(const Theme& theme, int hue) const;
    /// Those that stand for nothing yet, from the first.
    std::vector<int> freeHues() const;

    bool operator==(const Palette&) const = default;

private:
    void takeHue(int body, const Colour& own);

    bool m_isByBody = false;
    int m_lanes = 1;
    std::map<int, int> m_hueOfBody;
    /// By hue, for the bodies that have a colour of their own.
    std::map<int, Colour> m_ownColours;
};

/// The one moving body that a formula reads, or -1. Throws FormulaError.
int soleBodyOf(const Scene& scene, const std::string& formula);

} // namespace impetus::view
