#include "app/command.h"
#include "core/scene/methods/catalogue.h"
#include "core/view/figures/chart_catalogue.h"
#include "ui/files/lessons.h"

namespace impetus::app {
namespace {

void describeList(QCommandLineParser& parser) {
    parser.addPositionalArgument("lessons|integrators|charts", qSay("What to list."));
}

void writeList(const QCommandLineParser& parser) {
    std::string text;
    const auto add = [&](std::string_view id, std::string_view description) {
        text.append(id).append("\t").append(description).append("\n");
    };
    const std::string what = lowerCase(parser.positionalArguments().join(' ').toStdString());
    if (what == "lessons") {
        for (const Lesson& lesson : shippedLessons()) {
            add(lesson.id.toStdString(), say("{title}: {question}", lesson.title, lesson.question));
        }
    } else if (what == "integrators") {
        for (const Method& method : methods()) {
            add(method.id, method.description);
        }
        for (const Method& engine : gameEngines()) {
            add(engine.id, engine.description);
        }
    } else if (what == "charts") {
        for (const ChartKind& chart : charts()) {
            add(chart.id, chart.description);
        }
    } else {
        constexpr std::array<std::string_view, 3> lists{"lessons", "integrators", "charts"};
        refuse(what.empty() ? say("Say what to list: {lists}.", alternatives(lists))
                            : say("There is no list {name}.", inQuotes(what)) + choicesFor(what, lists));
    }
    writeOutput({}, text);
}

} // namespace

const Command listCommand{"list", Phrase("Lists ids, one a line, each with a tab and a description."), describeList,
                          writeList, false};

} // namespace impetus::app
