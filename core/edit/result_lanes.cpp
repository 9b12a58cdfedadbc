#include "core/edit/result_lanes.h"

#include "core/base/text/number_text.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/problem.h"
#include "core/scene/schema/result_columns.h"
#include "core/scene/schema/scope.h"

#include <algorithm>
#include <cmath>

namespace impetus::edit {
namespace {

/// Where a table has what is wanted.
struct ResultLayout {
    std::size_t firstRow = 0;
    std::size_t time = 0;
    std::vector<std::pair<std::size_t, std::string>> columns;
    /// Headings that name nothing that `impetus run` writes.
    Words strangers;
};

/// Without a comment's sign before it, or a unit after it.
std::string bareHeading(std::string_view cell) {
    cell.remove_prefix(std::min(cell.size(), cell.find_first_not_of("#%' ")));
    const bool hasUnit = cell.ends_with(')') || cell.ends_with(']');
    return std::string(trimmed(hasUnit ? cell.substr(0, cell.find_last_of("([")) : cell));
}

std::optional<ResultLayout> layoutOf(const Scene& scene, const Grid& grid) {
    constexpr std::size_t mostRowsAbove = 50;
    for (std::size_t row = 0; row < std::min(grid.rows(), mostRowsAbove); ++row) {
        Words names;
        for (std::size_t column = 0; column < grid.widthOf(row); ++column) {
            // Among spaces, a comment's sign is a cell of its own.
            if (const std::string name = bareHeading(grid.cell(row, column));
                column > 0 || !name.empty() || grid.cell(row, 0).empty()) {
                names.push_back(name);
            }
        }
        std::optional<std::size_t> time;
        ResultLayout layout{row + 1};
        for (std::size_t column = 0; column < names.size(); ++column) {
            if (readingOfColumn(scene, names[column])) {
                layout.columns.emplace_back(column, names[column]);
            } else if (const std::string word = lowerCase(names[column]); word == "t" || (word == "time" && !time)) {
                time = column;
            } else if (readingOfColumn(scene, word) && std::ranges::count(names, word) == 0) {
                layout.columns.emplace_back(column, word);
            } else if (!word.empty() && word != "lane" && word != "integrator" && !findReading(scene, {word})) {
                layout.strangers.push_back(inQuotes(names[column]));
            }
        }
        if (time && !layout.columns.empty()) {
            layout.time = *time;
            return layout;
        }
    }
    return std::nullopt;
}

/// With no headings that fit, an equation's columns can only be t and its unknowns in turn.
ResultLayout plainLayoutOf(const Scene& scene, const Grid& grid, const std::string& file, Words& notes) {
    Words wanted;
    std::ranges::transform(scene.unknowns, std::back_inserter(wanted), &SceneUnknown::name);
    if (!scene.isEquation() || grid.rows() == 0 || grid.columns() != wanted.size() + 1) {
        const auto body = std::ranges::find(scene.bodies, false, &Body::fixed);
        wanted =
            scene.isEquation() || body == scene.bodies.end() ? wanted : Words{body->name + ".x", body->name + ".y"};
        wanted.resize(std::min<std::size_t>(wanted.size(), 4));
        throw InputError(say("It needs the heading t, and others as `impetus run` has them, such as {names}.",
                             joined(wanted, ", ")));
    }
    ResultLayout layout{decimalIn(grid.cell(0, 0)) ? 0U : 1U};
    if (layout.firstRow > 0) {
        notes.push_back(
            say("The headings of {file} are not those of this scene, so its columns are taken as t, {names}.", file,
                joined(wanted, ", ")));
    }
    for (const std::string& name : wanted) {
        layout.columns.emplace_back(layout.columns.size() + 1, name);
    }
    return layout;
}

/// NaN for what a program writes once it has overflowed.
double resultIn(const Grid& grid, std::size_t row, std::size_t column) {
    std::string_view cell = grid.cell(row, column);
    // That is how NumPy prints a number in a list.
    if (constexpr std::string_view wrapper = "np.float64("; cell.starts_with(wrapper) && cell.ends_with(')')) {
        cell = cell.substr(wrapper.size(), cell.size() - wrapper.size() - 1);
    }
    if (const std::optional<double> plain = decimalIn(cell)) {
        return *plain;
    }
    const std::string word = lowerCase(cell.substr(cell.starts_with('-') || cell.starts_with('+') ? 1 : 0));
    if (word == "nan" || word == "inf" || word == "infinity") {
        return NAN;
    }
    try {
        // Where semicolons part the cells, a comma is the decimal sign.
        return parseNumber(grid.separator == ';' ? replaced(std::string(cell), ",", ".") : std::string(cell));
    } catch (const InputError& error) {
        throw InputError(say("line {number}: {reason}", grid.lineOf(row), error.what()));
    }
}

/// Equal steps that were printed with too few digits, as 0.06 and 0.12 for sixteenths, would show a false error.
void unroundTimes(std::vector<double>& times) {
    const double step = (times.back() - times.front()) / static_cast<double>(times.size() - 1);
    const double digit = lastDigitOf(times);
    std::vector<double> even;
    for (const double time : times) {
        even.push_back(times.front() + static_cast<double>(even.size()) * step);
        if (std::abs(even.back() - time) > 0.500001 * digit) {
            return;
        }
    }
    if (!std::ranges::equal(even, times, [&](double a, double b) { return std::abs(a - b) < 1e-6 * digit; }) &&
        digit > 0) {
        times = std::move(even);
    }
}

DataRun runIn(const Scene& scene, const Grid& grid, const std::string& file, Words& notes) {
    const std::optional<ResultLayout> headed = layoutOf(scene, grid);
    const ResultLayout layout = headed ? *headed : plainLayoutOf(scene, grid, file, notes);
    if (!layout.strangers.empty()) {
        notes.push_back(
            say("In {file}, these columns are not used: {names}.", file, shortened(joined(layout.strangers, ", "))));
    }
    std::vector<double> times;
    std::vector<std::vector<double>> values(layout.columns.size());
    std::vector<double> cells(values.size());
    bool hasDiverged = false;
    for (std::size_t row = layout.firstRow; row < grid.rows() && !hasDiverged; ++row) {
        if (grid.isComment(row)) {
            continue;
        }
        const double time = resultIn(grid, row, layout.time);
        if (!(time >= 0 && time <= 1e30) || (!times.empty() && time <= times.back())) {
            throw InputError(say("line {number}: t is {value}, but must rise from 0. A file holds one run, with enough "
                                 "digits to tell its times apart.",
                                 grid.lineOf(row), shortened(grid.cell(row, layout.time))));
        }
        std::ranges::transform(layout.columns, cells.begin(),
                               [&](const auto& column) { return resultIn(grid, row, column.first); });
        hasDiverged = !std::ranges::all_of(cells, [](double value) { return std::abs(value) <= 1e30; });
        for (std::size_t i = 0; i < cells.size() && !hasDiverged; ++i) {
            values[i].push_back(cells[i]);
        }
        times.insert(times.end(), hasDiverged ? 0 : 1, time);
    }
    if (times.size() < 2) {
        throw InputError(say("It has fewer than two rows of finite numbers."));
    }

    unroundTimes(times);
    const double last = times.back();
    DataRun run{file};
    const SharedNumbers shared(std::move(times));
    for (std::size_t i = 0; i < values.size(); ++i) {
        run.columns.push_back(
            {.name = layout.columns[i].second, .times = shared, .values = SharedNumbers(std::move(values[i]))});
    }
    if (hasDiverged || (endsBefore(run, scene.duration) && scene.until.empty())) {
        const Phrase sentence =
            hasDiverged
                ? Phrase("{file} diverges after t = {time}, so it has no final error and no order.")
                : Phrase("{file} ends at t = {time}, before the scene does, so it has no final error and no order.");
        notes.push_back(say(sentence, file, numberText(last, 6)));
    }
    if (last - 1.5 * stepOf(run) > scene.duration) {
        notes.push_back(say("{file} goes on past the scene's duration, and is judged only up to t = {time}.", file,
                            numberText(scene.duration, 6)));
    }
    const auto isOfPlace = [&](const DataColumn& column) {
        return readingOfColumn(scene, column.name).value().coordinate() < 3;
    };
    if (std::ranges::none_of(run.columns, isOfPlace)) {
        throw InputError(say("It has only velocities, but an error is a distance. Add a column of x, y or angle."));
    }
    if (run.columns.size() < scene.unknowns.size()) {
        notes.push_back(say("{file} lacks some of the unknowns, and is judged only by those that it has.", file));
    }
    return run;
}

/// What the files' names have in common, less their ending and the number of their step.
std::string labelOfFiles(const std::vector<DataRun>& runs) {
    std::string label = runs.front().name.substr(0, runs.front().name.rfind('.'));
    for (const DataRun& run : runs) {
        label.erase(std::ranges::mismatch(label, run.name).in1, label.end());
    }
    if (runs.size() > 1) {
        // The names may have parted within a character.
        while (!label.empty() && label.size() < runs.front().name.size() &&
               (runs.front().name[label.size()] & 0xc0) == 0x80) {
            label.pop_back();
        }
        label.erase(label.find_last_not_of("0123456789.,-_= ") + 1);
    }
    return characterCount(label) < 2 && runs.size() > 1 ? "" : onOneLine(label, 60);
}

} // namespace

bool holdsResults(const Scene& scene, const Grid& grid) {
    return layoutOf(scene, grid).has_value();
}

DataRun resultsIn(const Scene& scene, const Grid& grid, const std::string& file, Words& notes) {
    try {
        return runIn(scene, grid, file, notes);
    } catch (const InputError& error) {
        throw InputError(say("{place}: {reason}", file, error.what()));
    }
}

void addResultLanes(Scene& scene, const std::vector<DataRun>& runs) {
    const auto hasTwin = [&](const DataRun& run) {
        return std::ranges::count_if(
                   runs, [&](const DataRun& other) { return std::abs(stepOf(other) / stepOf(run) - 1) < 1e-3; }) > 1;
    };
    const Lane first = scene.lanes.front();
    const auto add = [&](const std::vector<DataRun>& own) {
        Lane lane{.integrator = std::string(resultsId),
                  .dt = first.dt,
                  .settings = first.settings,
                  .label = labelOfFiles(own),
                  .runs = own};
        lane.dt = std::max(stepOf(lane), scene.duration / limits::steps);
        scene.lanes.push_back(std::move(lane));
    };
    if (std::ranges::any_of(runs, hasTwin)) {
        std::ranges::for_each(runs, [&](const DataRun& run) { add({run}); });
    } else {
        add(runs);
    }
    scene.view.physics = false;
}

} // namespace impetus::edit
