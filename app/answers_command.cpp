#include "app/command.h"
#include "core/analysis/csv/csv.h"
#include "core/analysis/runs/task_answers.h"
#include "core/base/text/number_text.h"
#include "core/scene/schema/paths.h"
#include "core/scene/schema/variants.h"
#include "core/view/homework/homework.h"
#include "core/view/homework/task_words.h"
#include "ui/files/scene_file.h"
#include "ui/theme/plain_text.h"

namespace impetus::app {
namespace {

void describeAnswers(QCommandLineParser& parser) {
    addSceneOptions(parser);
    addOutputOption(parser, qSay("Where the table goes, as CSV. Without it, to standard output."));
}

void writeAnswers(const QCommandLineParser& parser) {
    const Scene scene = sceneFrom(parser);
    if (scene.tasks.empty() && drawnNumbersOf(scene).empty()) {
        refuse(say("This scene has no tasks. In the window, add one under Lesson > Homework."));
    }
    const std::vector<TaskAnswer> answers = answersTo(scene);
    refuseIfInDoubt(parser, scene, doubtAmong(answers));

    const Scene own = sceneOfTasks(scene);
    std::string csv = std::string("name,value,unit").append(csvLineEnd);
    const auto addRow = [&](const std::string& name, double value, const std::string& unit) {
        csv.append(csvCell(name) + ',' + numberText(value) + ',' + csvCell(unit)).append(csvLineEnd);
    };
    for (const DrawnNumber& drawn : drawnNumbersOf(own)) {
        addRow(drawn.path, numberAt(own, drawn.path).value_or(0), unitOf(own, resolvePath(own, drawn.path)));
    }
    for (std::size_t i = 0; i < answers.size(); ++i) {
        addRow("task " + std::to_string(i + 1), answers[i].value, AnswerUnit(own, own.tasks[i]).si);
    }
    writeOutput(parser.value("output"), csv);
}

} // namespace

void refuseIfInDoubt(const QCommandLineParser& parser, const Scene& variant, std::string doubt) {
    if (doubt.empty() && parser.isSet("variant")) {
        doubt = missedImpact(loadScene(parser.positionalArguments().front()), variant);
    }
    if (!doubt.empty()) {
        refuse(parser.isSet("variant") ? say("Variant {number} is left out. {reason}", variantFrom(parser), doubt)
                                       : doubt);
    }
}

const Command answersCommand{"answers",
                             Phrase("Writes a variant's drawn numbers and the answers to its tasks, as CSV."),
                             describeAnswers, writeAnswers, false};

} // namespace impetus::app
