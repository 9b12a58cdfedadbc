#pragma once

#include "core/analysis/runs/results.h"
#include "core/view/stage/canvas.h"
#include "core/view/stage/scenery.h"

namespace impetus::view {

/// Where the energy is at one instant, as bars. One scale serves every lane for the whole run.
class EnergyBars {
public:
    /// In pixels, of the column at the right of a view that they and the readouts take.
    static constexpr double width = 132;

    EnergyBars() = default;
    explicit EnergyBars(const Results& results);

    struct Amounts {
        /// As the layers of the ledger's chart: kinetic, potential, and lost to drag, to friction and in impacts.
        std::array<double, 5> kinds{};
        Colour colour;
    };
    Amounts amountsIn(const Model& model, const Frame& frame) const;

    /// Each row has a bar for each lane.
    void draw(const Canvas& canvas, const Rect& box, const Scenery& scenery, std::span<const Amounts> lanes) const;

private:
    double m_potentialZero = 0;
    double m_full = 0;
};

} // namespace impetus::view
