#include "core/measured/fitting/report_words.h"

#include "core/analysis/csv/csv.h"
#include "core/analysis/runs/lane_labels.h"
#include "core/base/text/number_text.h"
#include "core/base/text/words.h"
#include "core/measured/tables/stretch.h"
#include "core/scene/checks/data_keys.h"
#include "core/scene/schema/phrases.h"
#include "core/scene/schema/unit_names.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace impetus::measured {
namespace {

std::string fixedText(double value, int decimals) {
    std::array<char, 80> buffer{};
    const double unit = std::pow(10, -decimals);
    const double rounded = std::round(value / unit) * unit + 0.0;
    const std::string text(buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), rounded,
                                                        std::chars_format::fixed, std::max(0, decimals))
                                              .ptr);
    return withDecimalSign(replaced(text, "-", "−"));
}

std::string powerOfTen(int exponent) {
    constexpr std::array<std::string_view, 10> raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    std::string text = "×10";
    for (const char digit : std::to_string(exponent)) {
        text += digit == '-' ? "⁻" : raised.at(digit - '0');
    }
    return text;
}

std::string dataUnitOf(const Scene& scene, const Match* match) {
    for (const CountedColumn& counted : stretchOf(scene.data).fitted()) {
        if (counted.match == match && !counted.column->unit.empty()) {
            return ' ' + ownUnit(scene.view.figure.units, counted.column->unit);
        }
    }
    return {};
}

/// A free value's numbers, in the unit that people use.
class Amounts {
public:
    Amounts(const Scene& scene, const std::string& path) {
        if (const std::optional<DataKey> key = findDataKey(scene.data, path)) {
            m_unit = key->key == DataKey::Origin ? ' ' + ownUnit(scene.view.figure.units, "s")
                                                 : dataUnitOf(scene, &scene.data.matches[key->match]);
        } else {
            const Target target = resolvePath(scene, path);
            m_factor = std::get<double>(inEverydayUnit(scene, target, 1.0));
            m_unit = everydayUnit(scene, target);
        }
    }

    std::string plain(double value, int digits) const { return numberText(m_factor * value, digits) + m_unit; }
    std::string uncertain(double value, double error) const {
        return withUncertainty(m_factor * value, m_factor * error) + m_unit;
    }

private:
    double m_factor = 1;
    std::string m_unit;
};

void addRows(ReportSection& section, const Scene& scene, const FittedValue& value) {
    const std::string name = freeValueName(scene, value.path);
    const Amounts amounts(scene, value.path);
    if (const std::optional<DataKey> key = findDataKey(scene.data, value.path); key && key->key == DataKey::Direction) {
        section.rows.emplace_back(name, value.value < 0 ? say("reversed") : say("as measured"));
        return;
    }
    section.rows.emplace_back(name, value.error ? amounts.uncertain(value.value, *value.error) : say("not determined"));
    if (const std::size_t runs = value.byRun.size(); runs > 1) {
        section.rows.emplace_back(sayCount(runs, "… mean of {count} run", "… mean of {count} runs"),
                                  amounts.uncertain(value.mean(), value.spread() / std::sqrt(runs)));
        section.rows.emplace_back(say("… spread of the runs"), amounts.plain(value.spread(), 2));
        if (value.error && value.spread() > 2 * *value.error) {
            section.cautions.push_back(
                say("{value} differs between the runs by {factor} times this run's uncertainty. Quote the mean.", name,
                    numberText(value.spread() / *value.error, 2)));
        }
    }
}

std::vector<ReportSection> reportSections(const Scene& scene, const FitReport& report) {
    const std::vector<std::string> labels = laneLabels(scene);
    std::vector<ReportSection> sections;
    for (const ModelReport& model : report) {
        ReportSection& section =
            sections.emplace_back(ReportSection{report.size() > 1 ? labels[model.lane] : "", {}, model.cautions});
        for (const FittedValue& value : model.values) {
            if (model.isFitted && (value.playsPart || report.size() == 1)) {
                addRows(section, scene, value);
            }
        }
        const std::vector<CountedColumn> fitted = stretchOf(scene.data).fitted();
        const Phrase ofOne =
            model.isFitted ? Phrase("Residuals of {column}, rms") : Phrase("Residuals of {column} before a fit, rms");
        const Phrase ofAll = model.isFitted ? Phrase("Residuals, rms") : Phrase("Residuals before a fit, rms");
        for (const CountedColumn& counted : fitted) {
            const double rms = model.rmsByMatch[counted.match - scene.data.matches.data()];
            section.rows.emplace_back(fitted.size() > 1 ? say(ofOne, counted.match->column) : say(ofAll),
                                      numberText(rms, 2) + dataUnitOf(scene, counted.match));
        }
        if (model.isFitted && model.chiSquared) {
            section.rows.emplace_back(say("Reduced χ²"), numberText(*model.chiSquared, 2));
        }
    }
    return sections;
}

std::string verdictOn(const Scene& scene, const FitReport& report) {
    if (report.size() < 2 || !std::ranges::all_of(report, &ModelReport::isFitted)) {
        return {};
    }
    // Akaike's criterion, so that a model does not win merely by having more to adjust.
    const auto isOwn = [&](const FittedValue& value) {
        return value.playsPart && !findDataKey(scene.data, value.path);
    };
    const auto criterion = [&](const ModelReport& model) {
        return 2 * static_cast<double>(model.count) * std::log(model.misfit + 1e-300) +
               2 * static_cast<double>(std::ranges::count_if(model.values, isOwn));
    };
    FitReport ranked = report;
    std::ranges::stable_sort(ranked, {}, criterion);
    if (criterion(ranked[1]) - criterion(ranked[0]) < 6) {
        return say("The data cannot choose between the best of these models.");
    }
    return say("“{lane}” fits this run best. The next best has {factor} times its residuals.",
               laneLabels(scene)[ranked[0].lane], numberText(ranked[1].misfit / ranked[0].misfit, 2));
}

std::string dataAccount(const Scene& scene) {
    const DataStretch stretch = stretchOf(scene.data);
    const std::string from = amountText(scene.view.figure.units, stretch.from, "s", 6);
    const std::string to = amountText(scene.view.figure.units, stretch.end, "s", 6);
    const std::string source = joined({scene.data.source, scene.data.runs[scene.data.run].name}, ", ");
    std::string text = source.empty() ? say("From {start} to {end}.", from, to)
                                      : say("{source}, from {start} to {end}.", source, from, to);
    for (const CountedColumn& counted : stretch.fitted()) {
        const Match& match = *counted.match;
        const std::string offset = numberText(match.offset, 4) + dataUnitOf(scene, &match);
        text = joined({text,
                       sayCount(counted.values.size(), "{count} value of {column} is compared with {formula}.",
                                "{count} values of {column} are compared with {formula}.", match.column, match.formula),
                       match.isReversed ? say("They are reversed.") : "",
                       match.offset != 0 ? say("An offset of {offset} is added.", offset) : "",
                       counted.uncertainties.empty() ? "" : say("They are weighed by their uncertainties.")});
    }
    return text;
}

void appendFitRows(std::string& csv, const std::string& prefix, const std::string& ending, const ModelReport& report) {
    const auto addRow = [&](const std::string& name, double value, std::optional<double> error) {
        csv += csvCell(prefix + name) + ',' + numberText(value) + ',' + (error ? numberText(*error) : "") + ending;
    };
    for (const FittedValue& value : report.values) {
        addRow(value.path, value.value, value.error);
    }
    addRow("rms", report.rms, std::nullopt);
    if (report.chiSquared) {
        addRow("reduced chi-squared", *report.chiSquared, std::nullopt);
    }
    for (const FittedValue& value : report.values) {
        if (value.byRun.size() > 1) {
            addRow("mean of " + value.path, value.mean(), value.spread() / std::sqrt(value.byRun.size()));
            addRow("spread of " + value.path, value.spread(), std::nullopt);
        }
    }
}

} // namespace

std::string withUncertainty(double value, double error) {
    // Past nine figures the integrator is the limit, and not the data.
    error = std::max({error, 1e-9 * std::abs(value), 1e-300});
    const int first = static_cast<int>(std::floor(std::log10(error)));
    const int last = error / std::pow(10, first) < 2.95 ? first - 1 : first;
    const int size = static_cast<int>(std::floor(std::log10(std::max(std::abs(value), error))));
    const int exponent = size < -3 || size > 5 ? size : 0;
    const double unit = std::pow(10, exponent);
    const std::string both =
        fixedText(value / unit, exponent - last) + " ± " + fixedText(error / unit, exponent - last);
    return error == 1e-300 ? "0 ± 0" : exponent == 0 ? both : '(' + both + ')' + powerOfTen(exponent);
}

std::string freeValueName(const Scene& scene, const std::string& path) {
    if (const std::optional<DataKey> key = findDataKey(scene.data, path)) {
        return key->key == DataKey::Origin
                   ? say("Origin of time")
                   : say(key->key == DataKey::Offset ? Phrase("Offset of {column}") : Phrase("Direction of {column}"),
                         scene.data.matches[key->match].column);
    }
    const auto slider = std::ranges::find(scene.sliders, path, &Slider::path);
    return slider != scene.sliders.end() && !slider->label.empty() ? slider->label
                                                                   : labelOf(scene, resolvePath(scene, path));
}

ReportText reportText(const Scene& scene, const FitReport& report) {
    ReportText text{dataAccount(scene), reportSections(scene, report), verdictOn(scene, report)};
    for (std::size_t model = 0; model < report.size(); ++model) {
        if (report[model].isFitted) {
            const std::string& label = text.sections[model].heading;
            if (text.csv.empty()) {
                text.csv.append(report.size() > 1 ? "name,value,error,lane" : "name,value,error").append(csvLineEnd);
            }
            appendFitRows(text.csv, model > 0 ? label + ": " : "",
                          (report.size() > 1 ? ',' + csvCell(label) : "").append(csvLineEnd), report[model]);
        }
    }
    return text;
}

std::optional<ReportText> reportText(const Scene& scene, const StopToken& stop, const FitProgress& onProgress) {
    try {
        return scene.data.runs.empty()
                   ? std::nullopt
                   : std::optional(reportText(scene, reportOn(scene, ReportOf::AnyValues, stop, onProgress)));
    } catch (const InputError& error) {
        return ReportText{.account = dataAccount(scene), .verdict = error.what()};
    } catch (const FitStopped&) {
        return std::nullopt;
    }
}

} // namespace impetus::measured
