#include "ui/charts/chart_catalogue.h"

#include "core/schema/wording.h"
#include "ui/charts/chart_builders.h"
#include "ui/charts/lane_curves.h"

#include <impetus/input_error.h>

namespace impetus {
namespace {

enum ChartTopic { OfMotion, OfConservation, OfContacts, OfMethods };

std::vector<ChartKind> describeCharts() {
    using enum ChartNeed;
    return {
        {"speed", Charts::tr("Speed"), Charts::tr("A body's speed"), Body, speedChart, OfMotion},
        {"log-speed", Charts::tr("Log speed"), Charts::tr("Speed on a log scale, where linear drag is a straight line"),
         Body, logSpeedChart, OfMotion},
        {"vx", Charts::tr("Velocity x"), Charts::tr("A body's horizontal velocity"), Body, velocityXChart, OfMotion},
        {"vy", Charts::tr("Velocity y"), Charts::tr("A body's vertical velocity"), Body, velocityYChart, OfMotion},
        {"x", Charts::tr("Position x"), Charts::tr("A body's horizontal position"), Body, positionXChart, OfMotion},
        {"y", Charts::tr("Position y"), Charts::tr("A body's height"), Body, positionYChart, OfMotion},
        {"angle", Charts::tr("Angle"), Charts::tr("How far a body has turned"), Body, angleChart, OfMotion},
        {"spin", Charts::tr("Spin"), Charts::tr("A body's angular velocity"), Body, spinChart, OfMotion},
        {"phase", Charts::tr("Phase portrait"), Charts::tr("Velocity against position"), Body, phaseChart, OfMotion},
        {"trajectory", Charts::tr("Trajectory"), Charts::tr("A body's path, with equal scales"), Body, trajectoryChart,
         OfMotion},

        {"energy", Charts::tr("Energy"), Charts::tr("Kinetic plus potential energy"), Nothing, energyChart,
         OfConservation},
        {"ledger", Charts::tr("Energy ledger"),
         Charts::tr("Where the energy is and where it went, as a stack for each lane"), Nothing, ledgerChart,
         OfConservation},
        {"momentum", Charts::tr("Momentum"), Charts::tr("Total momentum"), Nothing, momentumChart, OfConservation},
        {"angular-momentum", Charts::tr("Angular momentum"), Charts::tr("Total angular momentum about the origin"),
         Nothing, angularMomentumChart, OfConservation},

        {"friction", Charts::tr("Friction force"), Charts::tr("Friction on a body, with its static and kinetic limits"),
         Body, frictionChart, OfContacts},
        {"slip", Charts::tr("Slip speed"), Charts::tr("How fast a body slides on what it touches"), Body, slipChart,
         OfContacts},
        {"rolling", Charts::tr("Speed and spin"), Charts::tr("A disc's speed beside its spin × radius"), Body,
         rollingChart, OfContacts},

        {"error", Charts::tr("Error"), Charts::tr("A body's distance from the exact or reference answer"), Body,
         errorChart, OfMethods},
        {"energy-error", Charts::tr("Energy error"), Charts::tr("Energy that the method made up or lost"), Nothing,
         energyErrorChart, OfMethods},
        {"step-size", Charts::tr("Step size"), Charts::tr("The steps that an adaptive method chose"), Nothing,
         stepSizeChart, OfMethods},
        {"stability", Charts::tr("Stability"), Charts::tr("Each method's stability region, with the scene's hλ"),
         Cursor, stabilityChart, OfMethods},
        {"convergence", Charts::tr("Convergence"), Charts::tr("Error against step, with the measured orders"), Study,
         convergenceChart, OfMethods},
        {"cost", Charts::tr("Cost"), Charts::tr("Error against force evaluations"), Study, costChart, OfMethods},
    };
}

} // namespace

bool ChartKind::isNumerical() const {
    return topic == OfMethods;
}

std::span<const ChartKind> charts() {
    static const std::vector<ChartKind> kinds = describeCharts();
    return kinds;
}

const ChartKind* findChart(std::string_view id) {
    const auto found = std::ranges::find(charts(), lowerCase(id), &ChartKind::id);
    return found == charts().end() ? nullptr : &*found;
}

const ChartKind& chartNamed(std::string_view id) {
    if (const ChartKind* kind = findChart(id)) {
        return *kind;
    }
    std::vector<std::string_view> ids;
    std::ranges::transform(charts(), std::back_inserter(ids), &ChartKind::id);
    throw InputError("There is no chart " + inQuotes(id) + "." + suggestion(id, ids) + " It must be " +
                     alternatives(ids) + ".");
}

std::vector<const ChartKind*> chartsNamed(const std::vector<std::string>& ids) {
    std::vector<const ChartKind*> kinds;
    std::ranges::transform(ids, std::back_inserter(kinds), findChart);
    std::erase(kinds, nullptr);
    return kinds.empty() ? std::vector{findChart("speed"), findChart("energy")} : kinds;
}

std::vector<const ChartKind*> chartsOf(const View& view) {
    std::vector<const ChartKind*> kinds = chartsNamed(view.charts);
    std::erase_if(kinds, [&](const ChartKind* kind) { return view.physics && kind->isNumerical(); });
    return kinds.empty() ? chartsNamed({}) : kinds;
}

Figure buildFigure(const ChartKind& kind, const ChartSource& source) {
    if (kind.need == ChartNeed::Study) {
        return source.study ? kind.build(source)
                            : Figure{.title = kind.name,
                                     .message = Charts::tr("This chart runs each method over a range of steps.")};
    }
    if (!source.results) {
        return {.title = kind.name, .message = Charts::tr("Computing…")};
    }
    const bool hasBody = source.body >= 0 && source.body < std::ssize(source.results->scene.bodies);
    if (!hasBody && (kind.need == ChartNeed::Body || watchedBody(source.results->scene) < 0)) {
        return {.title = kind.name, .message = Charts::tr("Add a body that moves, and its chart appears here.")};
    }
    return kind.build(source);
}

} // namespace impetus
