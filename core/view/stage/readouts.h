#pragma once

#include "core/analysis/runs/results.h"
#include "core/physics/simulation/gauge.h"
#include "core/view/stage/canvas.h"

namespace impetus::view {

/// A scene's readouts, each as a dial and a number. One scale serves every lane for the whole run.
class Readouts {
public:
    Readouts() = default;
    /// The results must outlive it.
    explicit Readouts(const Results& results);

    /// In pixels, if there is room.
    double height(std::size_t lanes) const;
    bool empty() const { return m_dials.empty(); }

    struct Needle {
        std::size_t lane = 0;
        const Frame& frame;
        Colour colour;
    };
    /// With no needles, they read nothing yet.
    void draw(const Canvas& canvas, const Rect& box, std::span<const Needle> needles) const;

private:
    struct Dial {
        std::string label;
        std::string unit;
        /// From SI to what is shown.
        double factor = 1;
        double low = 0;
        double high = 0;
        /// By lane.
        std::vector<Gauge> gauges;
    };
    static void drawDial(const Canvas& canvas, const Rect& row, const Dial& dial, std::span<const Needle> needles);

    std::vector<Dial> m_dials;
};

} // namespace impetus::view
