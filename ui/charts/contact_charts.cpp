#include "core/scene/traits.h"
#include "ui/charts/chart_builders.h"
#include "ui/charts/lane_curves.h"

namespace impetus {
namespace {

bool haveSameValues(const Curve& a, const Curve& b) {
    return std::ranges::equal(a.points, b.points, [](QPointF p, QPointF q) {
        return p.x() == q.x() && std::abs(p.y() - q.y()) <= 1e-6 * std::abs(p.y());
    });
}

/// A thin line for each lane, or one for them all if they agree.
std::vector<Curve> guidesOf(const ChartSource& source, Quantity quantity, const QString& label, Stroke stroke) {
    std::vector<Curve> guides;
    for (const LaneResult& lane : source.results->lanes) {
        guides.push_back(guideOf(laneSamples(lane, quantity, source.body), guides.size(), label, stroke));
        guides.back().runaway = runsAway(lane);
    }
    if (std::ranges::all_of(guides, [&](const Curve& guide) { return haveSameValues(guide, guides.front()); })) {
        guides.resize(1);
        guides.front().lane = noLane;
    }
    return guides;
}

/// These charts have dashed lines of their own, which the answer's would be taken for.
void replaceAnswers(Figure& figure, const std::vector<Curve>& guides) {
    std::erase_if(figure.curves, [](const Curve& curve) { return curve.role == CurveRole::Answer; });
    figure.curves.insert(figure.curves.end(), guides.begin(), guides.end());
}

Figure needingContacts(const ChartSource& source, Figure figure) {
    if (std::ranges::none_of(source.results->lanes, [](const LaneResult& lane) { return lane.model->canCollide(); })) {
        figure.message = Charts::tr("Nothing in this scene can touch, so there is no friction to chart.");
    }
    return figure;
}

} // namespace

Figure frictionChart(const ChartSource& source) {
    Figure figure = bodyChart(source, Quantity::FrictionForce, Charts::tr("Friction on %1"),
                              {.name = Charts::tr("Friction"), .unit = "N", .includesZero = true});
    std::vector<Curve> limits = guidesOf(source, Quantity::StaticLimit, Charts::tr("static limit"), Stroke::Dashed);
    const std::vector<Curve> kinetic =
        guidesOf(source, Quantity::KineticLimit, Charts::tr("kinetic limit"), Stroke::Dotted);
    if (std::ranges::equal(limits, kinetic, haveSameValues)) {
        for (Curve& limit : limits) {
            limit.label = Charts::tr("limit μN");
        }
    } else {
        limits.insert(limits.end(), kinetic.begin(), kinetic.end());
    }
    replaceAnswers(figure, limits);
    return needingContacts(source, std::move(figure));
}

Figure slipChart(const ChartSource& source) {
    return needingContacts(source, bodyChart(source, Quantity::SlipSpeed, Charts::tr("Slip speed of %1"),
                                             {.name = Charts::tr("Slip speed"), .unit = "m/s", .includesZero = true}));
}

Figure rollingChart(const ChartSource& source) {
    Figure figure = bodyChart(source, Quantity::Speed, Charts::tr("Speed of %1, beside spin × radius"),
                              {.name = Charts::tr("Speed"), .unit = "m/s", .includesZero = true});
    replaceAnswers(figure, guidesOf(source, Quantity::RimSpeed, Charts::tr("spin × radius"), Stroke::Dashed));
    if (!traitsOf(source.results->scene.bodies[source.body].shape.type).isRound) {
        figure.message = Charts::tr("Only a disc can roll, and %1 is not one.").arg(bodyName(source));
    }
    return figure;
}

} // namespace impetus
