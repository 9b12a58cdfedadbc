#include "app/chart_options.h"
#include "core/base/limits.h"
#include "core/view/stage/stage_picture.h"
#include "ui/export/class_set.h"
#include "ui/export/handout.h"

namespace impetus::app {
namespace {

void describeHandout(QCommandLineParser& parser) {
    addSceneOptions(parser);
    addOutputOption(parser, qSay("The PDF."));
    addChartOptions(parser);
    addStyleOptions(parser);
    parser.addOptions({
        {"paper", qSay("a4 or letter."), "NAME", "a4"},
        {"worksheet", qSay("Leaves the axes empty and the answer out.")},
        {"variants",
         qSay("Makes so many numbered worksheets of the tasks, and then their key. It goes with --worksheet and starts "
              "at --variant or 1."),
         "N"},
    });
}

ClassSet tasksFrom(const QCommandLineParser& parser, const Scene& scene) {
    if (!parser.isSet("variants")) {
        const Homework homework = homeworkOf(scene, variantFrom(parser));
        refuseIfInDoubt(parser, scene, homework.doubt);
        return worksheetOf(homework);
    }
    const int count = variantFrom(parser, "variants");
    if (!parser.isSet("worksheet") || count > limits::worksheets) {
        refuse(say("--variants goes with --worksheet, and is at most {most}.", limits::worksheets));
    }
    Progress progress;
    return classSetOf(scene, std::max(1, variantFrom(parser)), count, {}, [&](double done) { progress.show(done); });
}

void writeHandout(const QCommandLineParser& parser) {
    Scene scene = chartedSceneFrom(parser);
    applyPictureOptions(parser, scene);
    if (parser.isSet("title")) {
        scene.title = scene.view.figure.title;
    }
    if (parser.isSet("theme") && !scene.view.figure.blackAndWhite && scene.view.figure.theme != "light") {
        refuse(say("A hand-out is for paper, so its --theme is light or black-and-white."));
    }
    const QString path = parser.value("output");
    if (!path.endsWith(".pdf", Qt::CaseInsensitive)) {
        refuse(path.isEmpty() ? say("Say where the hand-out goes, as in -o handout.pdf.")
                              : say("{file}: a hand-out's name must end in .pdf.", path));
    }
    const auto paper = choiceFrom(parser, "paper", {"a4", "letter"}) == 0 ? QPageSize::A4 : QPageSize::Letter;
    const bool isWorksheet = parser.isSet("worksheet");

    if (parser.isSet("variants") || (isWorksheet && parser.isSet("variant") && !scene.tasks.empty())) {
        ClassSet set = tasksFrom(parser, scene);
        set.paper = paper;
        safeWrite(path, classSetPdf(set));
        std::ranges::for_each(set.remarks, tell);
        return;
    }
    ChartedRun run = runForCharts(scene);
    safeWrite(path,
              handoutPdf({run.results, std::move(run.figures), comparisonTable(compareLanes(*run.results)),
                          stageOptionsFor(scene), paper, isWorksheet, isWorksheet ? std::nullopt : reportText(scene)}));
}

} // namespace

const Command handoutCommand{"handout", Phrase("Makes a PDF of a lesson to hand out, or a worksheet."), describeHandout,
                             writeHandout};

} // namespace impetus::app
