#include "core/scene/schema/binding.h"
#include "core/scene/schema/key_lists.h"
#include "core/scene/schema/variants.h"

namespace impetus::scene {
namespace {

/// A draw comes and goes as a whole.
template <Part part, double Draw::*number>
Parameter drawKey(Phrase label, Phrase help, std::string_view key, Range range = {-1e100, 1e100}) {
    return {.key = key,
            .label = label,
            .help = help,
            .presence = Presence::Optional,
            .range = range,
            .group = "draw",
            .get =
                [](const Scene& scene, std::size_t index) {
                    const std::optional<Draw>& draw = drawOf(scene, {part, index});
                    return draw ? Value((*draw).*number) : Value();
                },
            .set =
                [](Scene& scene, std::size_t index, const Value& value) {
                    std::optional<Draw>& draw = drawOf(scene, {part, index});
                    if (const double* given = std::get_if<double>(&value)) {
                        draw.emplace(draw.value_or(Draw())).*number = *given;
                    } else {
                        draw.reset();
                    }
                }};
}

template <Part part>
std::array<Parameter, 3> drawKeys() {
    return {drawKey<part, &Draw::from>(Phrase("Drawn from"), Phrase("The least value that a variant may have"), "from"),
            drawKey<part, &Draw::to>(Phrase("Drawn up to"), Phrase("The largest value that a variant may have"), "to"),
            drawKey<part, &Draw::step>(Phrase("In steps of"), Phrase("How far apart the drawn values are"), "step",
                                       {1e-100, 1e100})};
}

/// A task is taken at a time or else has a result, and a file leaves the other out.
Parameter timeKey(const Parameter& described) {
    Parameter parameter = binding::member<&Task::at>(described);
    parameter.set = [](Scene& scene, std::size_t index, const Value& value) {
        Task& task = scene.tasks[index];
        task.at.reset();
        if (const double* time = std::get_if<double>(&value)) {
            task.at = *time;
            task.result = Task().result;
        }
    };
    return parameter;
}

bool hasResult(const Scene& scene, std::size_t index) {
    return !scene.tasks[index].at;
}

} // namespace

std::vector<Parameter> withDrawKeys(std::vector<Parameter> keys, Part part) {
    std::ranges::copy(part == Part::Slider ? drawKeys<Part::Slider>() : drawKeys<Part::Parameter>(),
                      std::back_inserter(keys));
    return keys;
}

// clang-format off
std::vector<Parameter> taskKeys() {
    using binding::member;
    const auto results = binding::idsOf(std::array{Phrase("final"), Phrase("max"), Phrase("min")});
    return {
        member<&Task::ask>({.key = "ask", .label = Phrase("Question"), .help = Phrase("What the pupil reads. Without one, it is worded from the answer.")}),
        member<&Task::answer>({.key = "answer", .label = Phrase("Answer"), .help = Phrase("A formula, such as ball.y or t, which is read off the first lane"),
            .kind = Kind::Formula, .presence = required}),
        member<&Task::result>({.key = "result", .label = Phrase("Result"), .help = Phrase("Its value at the end of the run, or its largest or least"),
            .kind = Kind::Choice, .choices = results, .applies = hasResult}),
        timeKey({.key = "at", .label = Phrase("Or at the time"), .unit = "s", .help = Phrase("The answer is its value at this time"), .range = atLeastZero}),
        member<&Task::tolerance>({.key = "tolerance", .label = Phrase("Tolerance"), .help = Phrase("How far out a right answer may be, as a share of it: 0.02 or 2%"),
            .range = {1e-6, 0.9}}),
        member<&Task::unit>({.key = "unit", .label = Phrase("Unit"), .help = Phrase("Written after the number. Without one, that of what it reads.")}),
    };
}
// clang-format on

} // namespace impetus::scene
