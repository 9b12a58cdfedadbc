#include "core/view/stage/energy_bars.h"

#include "core/base/text/words.h"
#include "core/view/figures/potential_zero.h"
#include "core/view/plots/plot_style.h"

#include <algorithm>
#include <numeric>

namespace impetus::view {

EnergyBars::EnergyBars(const Results& results) : m_potentialZero(potentialZeroOf(results)) {
    for (const LaneResult& lane : results.lanes) {
        const Recording& recording = *lane.recording;
        const std::size_t stride = recording.size() * lane.model->scene().bodies.size() / 20'000 + 1;
        double mostKinetic = 0;
        for (std::size_t i = 0; i < recording.size(); i += stride) {
            const std::array kinds = amountsIn(*lane.model, recording.frame(i)).kinds;
            mostKinetic = std::max(mostKinetic, kinds.front());
            // Energy that a method has made up would leave the other lanes no bars to see.
            if (i == 0 || lane.model->energy(recording.frame(i)).error <= mostKinetic / 2) {
                m_full = std::max(m_full, std::accumulate(kinds.begin(), kinds.end(), 0.0));
            }
        }
    }
}

EnergyBars::Amounts EnergyBars::amountsIn(const Model& model, const Frame& frame) const {
    const Energy energy = model.energy(frame);
    return {{energy.kinetic, energy.potential - m_potentialZero, frame.ledger.dragLoss, frame.ledger.frictionLoss,
             frame.ledger.impactLoss}};
}

void EnergyBars::draw(const Canvas& canvas, const Rect& box, const Scenery& scenery,
                      std::span<const Amounts> lanes) const {
    const std::array names{say("Kinetic"), say("Potential"), say("Lost"), say("Total")};
    constexpr std::array<std::pair<int, int>, 4> kindsOfRow{{{0, 0}, {1, 1}, {2, 4}, {0, 4}}};
    const double pitch = std::min(box.height() / names.size(), canvas.px(46));
    const double textHeight = std::min(canvas.px(18), 0.65 * pitch);
    const double barHeight = 0.8 * (pitch - textHeight) / double(lanes.size());
    canvas.drawing.fill(Rect(box.topLeft(), Vec2{box.width(), pitch * names.size()}).adjusted(-3, 0, 3, 0),
                        withAlpha(canvas.theme.surface, 0.85));
    const Font font = canvas.theme.font(std::min(13.0, 0.85 * textHeight / canvas.px(1)));
    for (std::size_t row = 0; row < names.size(); ++row) {
        const Rect text(box.left(), box.top() + double(row) * pitch, box.width(), textHeight);

        std::string amount;
        if (lanes.empty()) {
            canvas.drawing.fill({text.left(), text.bottom(), box.width(), 0.8 * (pitch - textHeight)},
                                canvas.theme.grid);
        }
        for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
            const Amounts& amounts = lanes[lane];
            Rect bar(text.left(), text.bottom() + double(lane) * barHeight, box.width(), barHeight);
            canvas.drawing.fill(bar, canvas.theme.grid);
            if (lanes.size() > 1) {
                canvas.drawing.fill({bar.left() - 3, bar.top(), 3, barHeight}, amounts.colour);
            }
            double sum = 0;
            for (int kind = kindsOfRow.at(row).first; kind <= kindsOfRow.at(row).second; ++kind) {
                const double from = std::clamp(sum / m_full, 0.0, 1.0);
                sum += amounts.kinds.at(kind);
                if (const double share = std::min(sum / m_full, 1.0) - from; share > 1e-4) {
                    canvas.drawing.fill({bar.left() + from * bar.width(), bar.top(), share * bar.width(), barHeight},
                                        colourOfShade(kind, canvas.theme));
                }
            }
            amount = lanes.size() == 1 ? scenery.amount(sum > 1e-4 * m_full ? sum : 0, "J") : "";
        }
        const Font own = font.shrunkTo(joined({names[row], amount}), text.width());
        canvas.drawing.write({names[row], text, own, canvas.theme.text, Align::Start});
        if (!amount.empty()) {
            canvas.drawing.write({amount, text, own, canvas.theme.text, Align::End});
        }
    }
}

} // namespace impetus::view
