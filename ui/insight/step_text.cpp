#include "ui/insight/step_text.h"

#include "ui/charts/axis_scale.h"
#include "ui/insight/notation.h"
#include "ui/insight/update_rule.h"
#include "ui/theme/plain_text.h"

#include <QCoreApplication>

#include <algorithm>

namespace impetus {
namespace {

struct StepWords {
    Q_DECLARE_TR_FUNCTIONS(StepWords)
};

constexpr std::size_t mostResiduals = 8;
constexpr std::size_t mostImpulses = 4;

QString section(const QString& heading, const QStringList& lines) {
    return lines.empty() ? QString() : "**" + heading + "**\n\n" + lines.join("\n\n") + "\n\n";
}

QString tableRow(const QStringList& cells) {
    return "| " + cells.join(" | ") + " |\n";
}

template <class Matrix>
QString matrixTable(const QString& title, const QStringList& rows, const QStringList& columns, const Matrix& matrix) {
    QString table =
        tableRow(QStringList(title) + columns) + "|:---" + QStringLiteral("|---:").repeated(columns.size()) + "|\n";
    for (qsizetype i = 0; i < rows.size(); ++i) {
        QStringList cells(rows[i]);
        for (qsizetype j = 0; j < columns.size(); ++j) {
            cells << readableNumber(matrix[i][j] == 0 ? 0 : matrix[i][j]);
        }
        table += tableRow(cells);
    }
    return table;
}

QStringList jacobianLines(const Model& model, const StepWorking& working) {
    if (!working.forces) {
        return {};
    }
    const auto twists = [](const Block& block) {
        return block[2] != Block::value_type{} || block[0][2] != 0 || block[1][2] != 0;
    };
    const qsizetype size = twists(working.forces->byPosition) || twists(working.forces->byVelocity) ? 3 : 2;
    const QStringList rows = QStringList{"$F_x$", "$F_y$", "$τ$"}.first(size);
    QStringList lines{
        matrixTable("$∂F/∂x$", rows, QStringList{"$x$", "$y$", "$θ$"}.first(size), working.forces->byPosition),
        matrixTable("$∂F/∂v$", rows, QStringList{"$v_x$", "$v_y$", "$ω$"}.first(size), working.forces->byVelocity)};
    if (working.forces->coupled) {
        lines << StepWords::tr("These are the body's own blocks. The solver has those between bodies too.");
    }
    if (const double scale = model.lane().jacobianScale; scale != 1) {
        lines << StepWords::tr("This lane multiplies them by %1 before it uses them.").arg(readableNumber(scale));
    }
    return lines;
}

QStringList residualLines(const std::vector<double>& residuals) {
    if (residuals.empty()) {
        return {};
    }
    QStringList shown;
    for (std::size_t i = 0; i < residuals.size(); ++i) {
        if (i + 1 < mostResiduals || i + 1 == residuals.size()) {
            shown << readableNumber(residuals[i], 3);
        } else if (i + 1 == mostResiduals) {
            shown << "…";
        }
    }
    return {StepWords::tr("The largest mismatch in acceleration before each iteration, in m/s²:"), shown.join(" → ")};
}

QString pairText(Vec2 pair) {
    return "(" + texNumber(pair.x) + ", " + texNumber(pair.y) + ")";
}

QString outcomeOf(const ImpulseTrace& impulse, FrictionModel friction) {
    if (impulse.applied == Vec2{}) {
        return StepWords::tr("A contact never pulls, so nothing is applied.");
    }
    const Vec2 left = impulse.applied - impulse.noSlip;
    if (length(left) <= 1e-6 * length(impulse.noSlip)) {
        return StepWords::tr("It is applied whole: the contact sticks.");
    }
    // The slip that remains is K times what was left out.
    const double slip = impulse.k[1][0] * left.x + impulse.k[1][1] * left.y;
    const QString what = friction == FrictionModel::Unclamped ? StepWords::tr("Unclamped friction applies")
                         : std::abs(slip) <= 1e-6 * length(impulse.velocity)
                             ? StepWords::tr("It grips, and with its rebound applies")
                         : impulse.impact ? StepWords::tr("Cut to the friction cone, with restitution:")
                                          : StepWords::tr("Cut to the friction cone:");
    return what + " $p = " + pairText(impulse.applied) + "$";
}

QString contactSections(const Model& model, const StepTrace& trace) {
    QString text;
    const QStringList axes{StepWords::tr("normal"), StepWords::tr("tangent")};
    for (const ImpulseTrace& impulse : std::span(trace.impulses).first(std::min(trace.impulses.size(), mostImpulses))) {
        const QString other = markdownText(
            QString::fromStdString(model.scene().bodies[impulse.a == trace.body ? impulse.b : impulse.a].name));
        text +=
            section((impulse.impact ? StepWords::tr("Impact with %1") : StepWords::tr("Contact with %1")).arg(other),
                    {StepWords::tr("An impulse $p$ changes the relative velocity $u = %1$ by $K\\,p$.")
                         .arg(pairText(impulse.velocity)),
                     matrixTable("$K$", axes, axes, impulse.k),
                     StepWords::tr("The no-slip impulse is $-K^{-1}u = %1$ N s.").arg(pairText(impulse.noSlip)),
                     outcomeOf(impulse, model.lane().friction)});
    }
    if (trace.impulses.size() > mostImpulses) {
        text += StepWords::tr("%1 more are not shown.").arg(trace.impulses.size() - mostImpulses) + "\n\n";
    }
    return text;
}

/// An adaptive method's estimate, and what it decided at each try.
QStringList decisionLines(const Method& method, const StepTrace& trace, Coordinate coordinate) {
    if (trace.attempts.empty()) {
        return {};
    }
    QStringList lines{
        StepWords::tr("The two answers differ by $%1$ in $@x$ and $%2$ in $@v$.")
            .arg(texNumber(coordinate.position(trace.error)), texNumber(coordinate.velocity(trace.error)))};
    for (const StepAttempt& attempt : trace.attempts) {
        lines << (attempt.isAccepted()
                      ? StepWords::tr("$h = %1$: the worst error is $%2$ of what is allowed, so it is **accepted**.")
                      : StepWords::tr(
                            "$h = %1$: the worst error is $%2$ times what is allowed, so it is **rejected**."))
                     .arg(texNumber(attempt.length), texNumber(attempt.error));
    }
    const double error = trace.attempts.back().error;
    lines << StepWords::tr("The next may be $0.9\\,(%1)^{-1/%2}$ times as long, within 0.2 to 5: that is $%3$.")
                 .arg(texNumber(error))
                 .arg(method.errorOrder)
                 .arg(texNumber(growthOfStep(std::pow(error, -1.0 / method.errorOrder))));
    return withLetters(lines, coordinate);
}

QStringList remarksOn(const Model& model, const StepWorking& working, Coordinate coordinate) {
    const StepTrace& trace = working.trace;
    QStringList lines;
    if (working.outcome != Outcome::Stepped) {
        return {StepWords::tr("The lane could not take this step: %1.").arg(fromUtf8(describe(working.outcome)))};
    }
    if (trace.length < (1 - 1e-6) * (working.end - working.start)) {
        const QString from = withUnit(model.scene(), readableNumber(trace.start), "s").toHtmlEscaped();
        lines << (model.method().isAdaptive()
                      ? StepWords::tr("The method chose shorter steps. This is the one from %1.")
                      : StepWords::tr("An event or a contact split the step. This is the last part, from %1."))
                     .arg(from);
    }
    if (trace.isStart) {
        lines << StepWords::tr("The method lacks earlier steps of this length, so %1 takes this one.")
                     .arg(fromUtf8(methodOfStep(model, trace).name));
    }
    if (trace.isInJointCoordinates) {
        lines << StepWords::tr("These are the joint's own coordinates. A rod's angle counts from straight down.");
    }
    lines << filledRule(model, working, coordinate);
    const auto shown = [&](const BodyState& state) {
        return QStringList{readableNumber(coordinate.position(state)), readableNumber(coordinate.velocity(state))};
    };
    if (const QStringList settled = shown(working.settled);
        settled != shown(trace.after) && !trace.isInJointCoordinates &&
        trace.start + trace.length > working.end - 1e-6 * trace.length) {
        lines << StepWords::tr("Contacts and joints then correct these, to a position of %1 and a velocity of %2.")
                     .arg(settled[0], settled[1]);
    }
    return lines;
}

} // namespace

Coordinate liveliestCoordinate(const StepWorking& working) {
    const auto liveliness = [&](Coordinate coordinate) {
        const double before = coordinate.velocity(working.trace.before);
        const double weight = coordinate.which == Coordinate::Angle ? 1e-6 : 1;
        return weight * (std::abs(coordinate.velocity(working.trace.after) - before) + 1e-3 * std::abs(before));
    };
    return std::ranges::max({Coordinate{Coordinate::X}, Coordinate{Coordinate::Y}, Coordinate{Coordinate::Angle}}, {},
                            liveliness);
}

QString stepText(const Model& model, const StepWorking& working, Coordinate coordinate) {
    const QString numbers = StepWords::tr("Step %1, from %2 to %3")
                                .arg(working.step + 1)
                                .arg(withUnit(model.scene(), readableNumber(working.start, 6), "s"),
                                     withUnit(model.scene(), readableNumber(working.end, 6), "s"));
    // The decision comes first, as a pair's long formulas would push it out of sight.
    return section(StepWords::tr("Estimate and decision"), decisionLines(model.method(), working.trace, coordinate)) +
           section(fromUtf8(model.method().name), updateRule(model.method(), coordinate)) +
           section(numbers, remarksOn(model, working, coordinate)) +

           section(StepWords::tr("Jacobians at the start of the step"), jacobianLines(model, working)) +
           section(StepWords::tr("Newton's residuals"), residualLines(working.trace.newtonResiduals)) +
           contactSections(model, working.trace);
}

} // namespace impetus
