#include "app/command.h"
#include "core/analysis/runs/task_answers.h"
#include "ui/export/web_page.h"

#include <QDir>

namespace impetus::app {
namespace {

void describePage(QCommandLineParser& parser) {
    addSceneOptions(parser);
    addOutputOption(parser, qSay("The HTML file; or with --all, the folder."));
    parser.addOption({"all", qSay("Every lesson, with an index, for any static web host.")});
}

void writePage(const QCommandLineParser& parser) {
    const QString path = parser.value("output");
    if (!parser.isSet("all")) {
        const Scene scene = sceneFrom(parser);
        if (!path.endsWith(".html", Qt::CaseInsensitive) && !path.endsWith(".htm", Qt::CaseInsensitive)) {
            refuse(path.isEmpty() ? say("Say where the page goes, as in -o lesson.html.")
                                  : say("{file}: a web page's name must end in .html.", path));
        }
        const bool isForOnePupil = parser.isSet("variant");
        refuseIfInDoubt(parser, scene, isForOnePupil ? doubtAmong(answersTo(scene)) : "");
        safeWrite(path, webPage(scene, variantFrom(parser)));
        std::ranges::for_each(isForOnePupil ? Words() : remarksOnPage(scene), tell);
        return;
    }
    const auto isForOne = [](const QString& option) {
        return option != "all" && option != "o" && option != "output" && option != "language";
    };
    if (!parser.positionalArguments().isEmpty() || std::ranges::any_of(parser.optionNames(), isForOne)) {
        refuse(say("--all makes every lesson as it is, so it takes no scene, and no option but -o and --language."));
    }
    if (isStandardOutput(path) || QFileInfo(path).isFile()) {
        refuse(say("--all needs a folder, as in -o site."));
    }
    saveWebSite(QDir(path).filePath("index.html"), path);
}

} // namespace

const Command pageCommand{"page", Phrase("Makes one web page that plays a scene, with no network."), describePage,
                          writePage};

} // namespace impetus::app
