#include "core/view/stage/energy_bars.h"

#include <algorithm>

namespace impetus::view {

EnergyBars::EnergyBars(const Results& results) {
    double least = INFINITY;
    double most = -INFINITY;
    for (const LaneResult& lane : results.lanes) {
        const Recording& recording = *lane.recording;
        const std::size_t stride = recording.size() * lane.model->scene().bodies.size() / 20'000 + 1;
        double mostKinetic = 0;
        for (std::size_t i = 0; i < recording.size(); i += stride) {
            const Amounts amounts = amountsIn(*lane.model, recording.frame(i));
            mostKinetic = std::max(mostKinetic, amounts.kinetic);
            // Energy that a method has made up would leave the other lanes no bars to see.
            if (lane.model->energy(recording.frame(i)).error > mostKinetic / 2 && i > 0) {
                continue;
            }
            least = std::min(least, amounts.potential);
            most = std::max(most, amounts.total());
        }
    }
    m_leastPotential = least;
    m_full = most - least;
}

EnergyBars::Amounts EnergyBars::amountsIn(const Model& model, const Frame& frame) const {
    const Energy energy = model.energy(frame);
    return {energy.kinetic, energy.potential - m_leastPotential,
            frame.ledger.dragLoss + frame.ledger.frictionLoss + frame.ledger.impactLoss};
}

void EnergyBars::draw(const Canvas& canvas, const Rect& box, const Scenery& scenery,
                      std::span<const Amounts> lanes) const {
    const std::array names{say("Kinetic"), say("Potential"), say("Lost"), say("Total")};
    const double pitch = std::min(box.height() / names.size(), canvas.px(46));
    const double textHeight = std::min(canvas.px(18), 0.65 * pitch);
    const double barHeight = 0.8 * (pitch - textHeight) / double(lanes.size());
    canvas.drawing.fill(Rect(box.topLeft(), Vec2{box.width(), pitch * names.size()}).adjusted(-3, 0, 3, 0),
                        withAlpha(canvas.theme.surface, 0.85));
    const Font font = canvas.theme.font(std::min(13.0, 0.85 * textHeight / canvas.px(1)));
    for (std::size_t row = 0; row < names.size(); ++row) {
        const Rect text(box.left(), box.top() + double(row) * pitch, box.width(), textHeight);
        canvas.drawing.write({names[row], text, font, canvas.theme.text, Align::Start});
        for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
            const Amounts& amounts = lanes[lane];
            const double exact = std::array{amounts.kinetic, amounts.potential, amounts.lost, amounts.total()}[row];
            const double value = exact > 1e-4 * m_full ? exact : 0;
            Rect bar(text.left(), text.bottom() + double(lane) * barHeight, box.width(), barHeight);
            canvas.drawing.fill(bar, canvas.theme.grid);
            bar.setWidth(value > 0 ? box.width() * std::min(value / m_full, 1.0) : 0);
            canvas.drawing.fill(bar, amounts.colour);
            if (lanes.size() == 1) {
                canvas.drawing.write({scenery.amount(value, "J"), text, font, canvas.theme.text, Align::End});
            }
        }
    }
}

} // namespace impetus::view
