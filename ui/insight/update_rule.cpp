#include "ui/insight/update_rule.h"

#include "ui/insight/notation.h"
#include "ui/theme/plain_text.h"

#include <QCoreApplication>

namespace impetus {
namespace {

struct Rules {
    Q_DECLARE_TR_FUNCTIONS(Rules)
};

/// Rules are written with @x, @v and @a, which stand for the letters of a coordinate.
QStringList withLetters(QStringList lines, Coordinate coordinate) {
    const bool turns = coordinate.which == Coordinate::Angle;
    lines.replaceInStrings("@x", turns ? "θ" : coordinate.which == Coordinate::X ? "x" : "y");
    lines.replaceInStrings("@v", turns ? "ω" : "v");
    return lines.replaceInStrings("@a", turns ? "α" : "a");
}

/// "+ h (1/6 k1 + 1/3 k2)", breaking out of the formula between terms. Empty if every weight is zero.
QString weightedSum(const QString& step, const std::vector<double>& weights, const QStringList& terms,
                    const QString& times) {
    QStringList parts;
    for (std::size_t j = 0; j < weights.size(); ++j) {
        if (weights[j] != 0) {
            const QString sign = weights[j] < 0 ? "-\\," : parts.empty() ? "" : "+\\,";
            parts << sign + (std::abs(weights[j]) == 1 ? "" : texFraction(std::abs(weights[j])) + times) +
                         terms[static_cast<qsizetype>(j)];
        }
    }
    if (parts.size() == 1 && !parts[0].startsWith('-')) {
        return " + " + step + times + parts[0];
    }
    return parts.empty() ? QString() : " + " + step + "\\,(" + parts.join("$ $") + ")";
}

bool isEuler(const Tableau& tableau) {
    return tableau.b == std::vector{1.0} && (tableau.a[0][0] == 0 || tableau.a[0][0] == 1);
}

QStringList rungeKuttaRule(const Tableau& tableau) {
    if (isEuler(tableau)) {
        const QString at = isExplicit(tableau) ? "n" : "{n+1}";
        return {QStringLiteral("$@v_{n+1} = @v_n + h\\,@a(@x_%1, @v_%1)$").arg(at),
                QStringLiteral("$@x_{n+1} = @x_n + h\\,@v_%1$").arg(at)};
    }
    QStringList slopes;
    for (std::size_t i = 1; i <= tableau.b.size(); ++i) {
        slopes << QStringLiteral("k_%1").arg(i);
    }
    QStringList lines{Rules::tr("The state $u = (@x, @v)$ has slope $f(u) = (@v, @a)$.")};
    for (qsizetype i = 0; i < slopes.size(); ++i) {
        lines << "$" + slopes[i] + " = f(u_n" + weightedSum("h", tableau.a[i], slopes, "\\,") + ")$";
    }
    return lines << "$u_{n+1} = u_n" + weightedSum("h", tableau.b, slopes, "\\,") + "$";
}

std::size_t kicksIn(std::span<const SplitPart> parts) {
    return parts.size() - std::ranges::count(parts, SplitPart::Drift, &SplitPart::kind);
}

/// For one drift, with a kick on one side of it or on both.
QStringList splittingRule(std::span<const SplitPart> parts) {
    QStringList lines;
    QString x = "@x_n";
    QString v = "@v_n";
    std::size_t kicks = 0;
    for (const auto& [kind, share] : parts) {
        const QString step = share == 1 ? "h" : QStringLiteral("\\tfrac{h}{%1}").arg(1 / share);
        if (kind == SplitPart::Drift) {
            lines << QStringLiteral("$@x_{n+1} = %1 + %2\\,%3$").arg(std::exchange(x, "@x_{n+1}"), step, v);
        } else {
            const QString next = ++kicks == kicksIn(parts) ? "@v_{n+1}" : "@v_{½}";
            lines << QStringLiteral("$%1 = %2 + %3\\,@a(%4, %5)$")
                         .arg(next, v, step, x, kind == SplitPart::ImplicitKick ? next : v);
            v = next;
        }
    }
    return lines;
}

/// A step's numbers in one coordinate.
struct Filler {
    const StepTrace& trace;
    Coordinate coordinate;
    QString h = texNumber(trace.length);
    QString x = texNumber(coordinate.position(trace.before));
    QString v = texNumber(coordinate.velocity(trace.before));

    QString velocityAt(std::size_t stage) const { return texFactor(coordinate.velocity(trace.stages[stage].state)); }
    QString slopeAt(std::size_t stage) const { return texFactor(coordinate.acceleration(trace.stages[stage])); }
    QString newVelocity(const QString& sum) const {
        return "$@v_{n+1} = " + sum + "$ $=\\," + texNumber(coordinate.velocity(trace.after)) + "$";
    }
    QString newPosition(const QString& sum) const {
        return "$@x_{n+1} = " + sum + "$ $=\\," + texNumber(coordinate.position(trace.after)) + "$";
    }
    QString driftWithNewVelocity() const {
        return newPosition(x + " + " + h + "\\cdot " + texFactor(coordinate.velocity(trace.after)));
    }

    QStringList rungeKutta(const Tableau& tableau) const {
        QStringList velocities;
        QStringList slopes;
        for (std::size_t i = 0; i < tableau.b.size(); ++i) {
            velocities << velocityAt(i);
            slopes << slopeAt(i);
        }
        QStringList lines;
        for (std::size_t i = 0; i < tableau.b.size() && !isEuler(tableau); ++i) {
            const Stage& stage = trace.stages[i];
            const QString sum = weightedSum(h, tableau.a[i], slopes, "\\cdot ");
            lines << QStringLiteral("$k_%1\\text{:}$ $@v = %2%3,$ $@a = %4$")
                         .arg(i + 1)
                         .arg(sum.isEmpty() ? "" : v + sum + "$ $=\\,", texNumber(coordinate.velocity(stage.state)),
                              texNumber(coordinate.acceleration(stage)));
        }
        return lines << newVelocity(v + weightedSum(h, tableau.b, slopes, "\\cdot "))
                     << newPosition(x + weightedSum(h, tableau.b, velocities, "\\cdot "));
    }

    QStringList splitting(std::span<const SplitPart> parts) const {
        QStringList lines;
        QString velocity = v;
        double moving = coordinate.velocity(trace.before);
        std::size_t kicks = 0;
        for (const auto& [kind, share] : parts) {
            const QString times = " + " + texNumber(share * trace.length) + "\\cdot ";
            if (kind == SplitPart::Drift) {
                lines << newPosition(x + times + texFactor(moving));
                continue;
            }
            moving += share * trace.length * coordinate.acceleration(trace.stages[kicks]);
            const QString sum = velocity + times + slopeAt(kicks++);
            velocity = texNumber(moving);
            lines << (kicks == kicksIn(parts) ? newVelocity(sum) : "$@v_{½} = " + sum + "$ $=\\," + velocity + "$");
        }
        return lines;
    }

    /// The equation for the change of velocity is filled in only where this coordinate alone decides it.
    QStringList linearised(const Model& model, const std::optional<StepWorking::Forces>& forces) const {
        const double step = trace.length;
        const double change = coordinate.velocity(trace.after) - coordinate.velocity(trace.before);
        QStringList lines;
        if (forces) {
            const std::size_t i = coordinate.which;
            const BodyTable& table = model.bodies();
            const double mass = (i == Coordinate::Angle ? table.inertias : table.masses)[trace.body];
            const double byX = model.lane().jacobianScale * forces->byPosition[i][i];
            const double byV = model.lane().jacobianScale * forces->byVelocity[i][i];
            const double pushed = step * (forces->force[i] + step * byX * coordinate.velocity(trace.before));
            if (std::abs((mass - step * byV - step * step * byX) * change - pushed) <= 1e-6 * std::abs(pushed)) {
                lines << QStringLiteral(
                             "$(%1 - %2\\cdot %3 - {%2}^2\\cdot %4)\\,Δ@v$ $=\\,%2\\,(%5 + %2\\cdot %4\\cdot %6)$")
                             .arg(texNumber(mass), h, texFactor(byV), texFactor(byX), texNumber(forces->force[i]),
                                  texFactor(coordinate.velocity(trace.before)));
            }
        }
        return lines << "$Δ@v = " + texNumber(change) + "$" << newVelocity(v + " + " + texFactor(change))
                     << driftWithNewVelocity();
    }
};

QStringList ruleOf(const Method& method) {
    if (method.linearised) {
        return {"$(m - h\\,\\frac{∂F}{∂@v} - h^2\\,\\frac{∂F}{∂@x})\\,Δ@v$ $=\\,h\\,(F + h\\,\\frac{∂F}{∂@x}\\,@v_n)$",
                "$@v_{n+1} = @v_n + Δ@v$", "$@x_{n+1} = @x_n + h\\,@v_{n+1}$"};
    }
    QStringList lines = method.isSplitting() ? splittingRule(method.splitting) : rungeKuttaRule(method.tableau);
    if (method.isAutomatic()) {
        lines.prepend(Rules::tr("It takes these steps of Dormand–Prince, or where the scene is stiff those of %1.")
                          .arg(fromUtf8(findMethod(method.whenStiff)->name)));
    }
    return lines;
}

QStringList numbersOf(const Model& model, const StepWorking& working, Coordinate coordinate) {
    const Method& method = model.method();
    const Filler filler{working.trace, coordinate};
    return method.linearised      ? filler.linearised(model, working.forces)
           : method.isSplitting() ? filler.splitting(method.splitting)
                                  : filler.rungeKutta(method.tableau);
}

} // namespace

QStringList updateRule(const Method& method, Coordinate coordinate) {
    return withLetters(ruleOf(method), coordinate);
}

QStringList filledRule(const Model& model, const StepWorking& working, Coordinate coordinate) {
    const Method& method = model.method();
    if (working.trace.stages.size() < kicksIn(method.splitting) + method.tableau.b.size()) {
        return {};
    }
    return withLetters(numbersOf(model, working, coordinate), coordinate);
}

} // namespace impetus
