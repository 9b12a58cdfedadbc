#pragma once

#include "core/analysis/runs/results.h"
#include "core/view/stage/canvas.h"
#include "core/view/stage/scenery.h"

namespace impetus::view {

/// Where the energy is at one instant, as bars. One scale serves every lane for the whole run.
class EnergyBars {
public:
    /// In pixels, of the column at the right of a view that they take.
    static constexpr double width = 132;

    EnergyBars() = default;
    explicit EnergyBars(const Results& results);

    struct Amounts {
        double kinetic = 0;
        /// Counted from the least that any lane has in the run, so that no bar is negative.
        double potential = 0;
        double lost = 0;
        Colour colour;

        double total() const { return kinetic + potential + lost; }
    };
    Amounts amountsIn(const Model& model, const Frame& frame) const;

    /// Each row has a bar for each lane.
    void draw(const Canvas& canvas, const Rect& box, const Scenery& scenery, std::span<const Amounts> lanes) const;

private:
    double m_leastPotential = 0;
    double m_full = 0;
};

} // namespace impetus::view
