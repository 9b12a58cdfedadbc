#include "core/analysis/csv/csv.h"
#include "core/base/formula/printer.h"
#include "core/base/formula/typed_number.h"
#include "core/edit/formulas.h"
#include "core/measured/fitting/report_words.h"
#include "core/physics/simulation/gauge.h"
#include "core/physics/simulation/stepper.h"
#include "core/scene/checks/validation.h"
#include "core/scene/json/scene_reader.h"
#include "core/scene/json/scene_writer.h"
#include "core/scene/schema/lesson_words.h"
#include "core/scene/schema/variants.h"
#include "core/view/homework/practice.h"
#include "fuzz/promise.h"

#include <nlohmann/json.hpp>

#include <cstdint>
#include <future>
#include <numeric>
#include <random>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t capacity);

namespace impetus::app {
namespace {

bool isFinite(const Model& model, const Frame& frame) {
    const Energy energy = model.energy(frame);
    // An invariant may have no value where a lane has strayed.
    double sum = frame.unknowns.empty() ? energy.kinetic + energy.potential + energy.error
                                        : std::reduce(frame.unknowns.begin(), frame.unknowns.end());
    for (const BodyState& body : frame.bodies) {
        sum += body.position.x + body.position.y + body.angle + body.velocity.x + body.velocity.y + body.spin;
    }
    return std::isfinite(sum);
}

void runBriefly(const Scene& scene, std::size_t lane, const StopToken& stop) {
    constexpr long long mostSteps = 12;
    const auto model = std::make_shared<const Model>(scene, lane);
    const RunTable table(scene);
    Stepper stepper(model, stop);
    State state = stepper.start();
    StepLog log;
    std::string csv;
    std::vector<Gauge> gauges;
    for (const Chart& chart : scene.view.charts) {
        for (const std::string& formula : chart.y) {
            gauges.emplace_back(*model, formula);
        }
    }
    do {
        require(isFinite(*model, state), "every row is finite");
        for (const Gauge& gauge : gauges) {
            gauge.read(state);
        }
        table.appendRow(csv, lane, *model, state);
        for (const Event& event : log.events) {
            appendEvent(csv, lane, *model, event);
        }
    } while (state.step < std::min(mostSteps, model->stepCount()) && stepper.step(state, &log) == Outcome::Stepped);
}

/// Its title and its questions stand for what a pupil types.
void tryHomework(const Scene& scene, const StopToken& stop) {
    Scene variant;
    try {
        variant = variantOf(scene, 1 + static_cast<int>(scene.title.size()));
        refuseIf(validate(variant));
    } catch (const InputError&) {
        return;
    }
    require(readScene(writeScene(variant)) == variant, "a variant reads back as it was written");
    translatedLesson(variant);
    Practice practice(variant.tasks.empty() ? Homework() : homeworkOf(variant, 1, stop));
    for (std::size_t task = 0; task < practice.taskCount() && !stop.isRequested(); ++task) {
        require(std::isfinite(practice.homework().answers[task].value), "an answer that is handed out is finite");
        questionOf(variant, variant.tasks[task]);
        for (const std::string& typed : {variant.title, variant.tasks[task].ask, std::string("1")}) {
            practice.answer(task, typed);
            require(!practice.verdictOn(task).empty(), "whatever is typed gets a verdict");
        }
    }
}

void tryScene(std::string_view text) {
    Scene scene;
    try {
        scene = readScene(text);
    } catch (const InputError&) {
        return;
    }
    require(readScene(writeScene(scene)) == scene, "a scene reads back as it was written");
    forEachFormula(scene, [](const std::string& formula) {
        if (!isPlainNumber(formula)) {
            const Expression tree = parseFormula(formula);
            require(parseFormula(formulaText(tree)) == tree, "a formula parses back as it was printed");
            formulaTex(tree);
        }
    });
    // A legal scene may be slow, but it must give way when it is cancelled. Only one that does not is a timeout.
    StopSource cancel;
    std::promise<void> finished;
    [[maybe_unused]] const std::future<void> watchdog =
        std::async(std::launch::async, [&cancel, waiting = finished.get_future()] {
            waiting.wait_for(std::chrono::milliseconds(500));
            cancel.request();
        });
    for (std::size_t lane = 0; lane < scene.lanes.size(); ++lane) {
        runBriefly(scene, lane, cancel.token());
    }
    reportText(scene, cancel.token());
    tryHomework(scene, cancel.token());
    finished.set_value();
}

/// Builds on a formula, or makes one of a number.
std::string grownFormula(const nlohmann::json& old, std::minstd_rand& random) {
    constexpr std::array atoms{"t",      "x",         "vx", "speed", "angle", "k",  "theta", "cart.x", "cart.spin",
                               "ball.y", "ball.mass", "0",  "2",     "1e300", "pi", "y",     "v"};
    constexpr std::array signs{"+", "-", "*", "/", "^", "<", ">="};
    const std::string inner = old.is_string() ? old.get<std::string>() : old.dump();
    if (random() % 2 == 0) {
        return '(' + inner + ')' + signs.at(random() % signs.size()) + atoms.at(random() % atoms.size());
    }
    const Function& function = functions()[random() % functions().size()];
    std::string call = std::string(function.name) + '(' + inner + (function.operation == Operation::If ? " < 1" : "");
    for (std::size_t i = 1; i < function.arguments; ++i) {
        call += std::string(", ") + atoms.at(random() % atoms.size());
    }
    return call + ')';
}

/// Changes one number or formula of a JSON text. Empty if the text has none.
std::string withOtherNumber(std::string_view text, std::minstd_rand& random) {
    nlohmann::json tree = nlohmann::json::parse(text, nullptr, false, true);
    std::vector<nlohmann::json*> numbers;
    for (std::vector<nlohmann::json*> waiting{&tree}; !waiting.empty();) {
        nlohmann::json& node = *waiting.back();
        waiting.pop_back();
        if (node.is_number() ||
            (node.is_string() && node.get<std::string>().find_first_of("*(<") != std::string::npos)) {
            numbers.push_back(&node);
        } else if (node.is_structured()) {
            std::transform(node.begin(), node.end(), std::back_inserter(waiting), [](auto& child) { return &child; });
        }
    }
    if (numbers.empty()) {
        return {};
    }
    constexpr std::array factors{0.0, -1.0, 0.5, 0.99, 1.01, 2.0, 10.0, 0.1, 1e3, 1e-3, 1e9, 1e-9, 1e20, 1e-20, 1e-300};
    nlohmann::json& number = *numbers[random() % numbers.size()];
    if (number.is_string() || random() % 8 == 0) {
        number = grownFormula(number, random);
        return tree.dump();
    }
    number = (number == 0 ? 1.0 : number.get<double>()) * factors.at(random() % factors.size());
    return tree.dump();
}

} // namespace
} // namespace impetus::app

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    impetus::app::tryScene({reinterpret_cast<const char*>(data), size});
    return 0;
}

/// Changing bytes mostly breaks the syntax, which tests only the reader. Changing numbers reaches the physics.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
    std::minstd_rand random(seed);
    const std::string changed =
        random() % 4 == 0 ? impetus::app::withOtherNumber({reinterpret_cast<const char*>(data), size}, random) : "";
    if (changed.empty() || changed.size() > capacity) {
        return LLVMFuzzerMutate(data, size, capacity);
    }
    std::ranges::copy(changed, data);
    return changed.size();
}
