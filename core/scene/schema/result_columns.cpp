#include "core/scene/schema/result_columns.h"

#include "core/scene/schema/scope.h"

#include <algorithm>
#include <cmath>

namespace impetus::scene {

std::optional<Reading> readingOfColumn(const Scene& scene, std::string_view name) {
    const std::size_t dot = name.rfind('.');
    const bool isOfBody = !scene.isEquation() && dot != std::string_view::npos;
    const std::optional<Reading> reading =
        isOfBody ? findReading(scene, {std::string(name.substr(0, dot)), std::string(name.substr(dot + 1))})
                 : findReading(scene, {std::string(name)});
    const bool isOfState = reading && (reading->quantity->owner == Quantity::OfUnknown ||
                                       (reading->coordinate() >= 0 && !scene.bodies[reading->subject.body].fixed));
    return isOfState ? reading : std::nullopt;
}

double stepOf(const DataRun& run) {
    const std::span<const double> times = run.columns.front().times.all();
    return (times.back() - times.front()) / static_cast<double>(times.size() - 1);
}

bool endsBefore(const DataRun& run, double time) {
    return run.columns.front().times.all().back() + 1.5 * stepOf(run) < time;
}

double lastDigitOf(std::span<const double> numbers) {
    constexpr std::size_t fewest = 8;
    constexpr int mostDigits = 10;
    const auto leadOf = [](double number) { return std::floor(std::log10(std::abs(number))); };
    const auto isMultiple = [](double number, double power) {
        const double count = number / std::pow(10, power);
        return number == 0 || std::abs(count - std::round(count)) < 1e-14 * std::abs(count);
    };
    const double largest =
        numbers.size() < fewest ? 0 : std::ranges::max(numbers, {}, [](double number) { return std::abs(number); });
    for (int digits = 1; digits <= mostDigits && largest != 0; ++digits) {
        // So many decimal places are at most so many significant digits, so this finds both formats.
        if (std::ranges::all_of(numbers,
                                [&](double number) { return isMultiple(number, leadOf(number) + 1 - digits); })) {
            return std::pow(10, leadOf(largest) + 1 - digits);
        }
    }
    return 0;
}

const DataRun& shownRunOf(const Lane& lane) {
    return *std::ranges::min_element(lane.runs, {},
                                     [&](const DataRun& run) { return std::abs(std::log(stepOf(run) / lane.dt)); });
}

} // namespace impetus::scene
