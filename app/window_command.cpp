#include "app/chart_options.h"
#include "core/analysis/runs/physics_view.h"
#include "ui/document/document.h"
#include "ui/export/picture_file.h"
#include "ui/files/languages.h"
#include "ui/files/lessons.h"
#include "ui/files/scene_file.h"
#include "ui/homework/homework_panel.h"
#include "ui/theme/plain_text.h"
#include "ui/window/window_keeper.h"
#include "ui/window/workspace.h"

#include <QApplication>
#include <QDir>

namespace impetus::app {
namespace {

/// The file or lesson that was asked for, or else the opening lesson.
QString chosenPath(const QCommandLineParser& parser) {
    const QStringList arguments = parser.positionalArguments();
    if (arguments.size() > 1) {
        std::vector<std::string_view> names;
        std::ranges::transform(commands(), std::back_inserter(names), &Command::name);
        const std::string typed = arguments.front().toStdString();
        refuse(joined({say("There is no command {name}.", inQuotes(typed)) + choicesFor(typed, names),
                       say("A command comes first, and a path with spaces needs quotes.")}));
    }
    return arguments.isEmpty() ? shippedPath(openingLesson) : scenePath(arguments.front());
}

void showWindow(const QCommandLineParser& parser) {
    QString refusal;
    try {
        if (!parser.isSet("language")) {
            useLanguage(chosenLanguage().isEmpty() ? systemLanguage() : chosenLanguage());
        }
    } catch (const InputError& error) {
        // A translator's file may have gone since it was chosen.
        refusal = fromUtf8(error.what());
    }
    // An option such as --set is meant for a scene that is known.
    const bool carriesOn =
        parser.positionalArguments().isEmpty() && parser.optionNames().count("language") == parser.optionNames().size();
    const QString path = carriesOn ? lastOpenedPath() : chosenPath(parser);
    Scene scene = sceneFrom(parser, path);
    QApplication::setDesktopFileName("impetus");
    WindowKeeper keeper;
    MainWindow& window = keeper.window();
    if (isShipped(path)) {
        window.document().open(std::move(scene), Document::Origin::Lesson, QFileInfo(path).completeBaseName());
    } else {
        window.document().open(std::move(scene), Document::Origin::File, QFileInfo(path).absoluteFilePath());
    }
    if (parser.isSet("variant") && !window.document().scene().tasks.empty()) {
        window.workspace().homework->setVariant(variantFrom(parser));
        window.workspace().homeworkAction.setChecked(true);
    }
    if (!refusal.isEmpty()) {
        window.showError(refusal);
    }
    window.showFitted();
    QApplication::exec();
}

void writeFigure(const QCommandLineParser& parser) {
    const QString path = chosenPath(parser);
    const Scene scene = shownScene(sceneFrom(parser, path));
    const QString picture = QDir().absoluteFilePath("impetus-" + QFileInfo(path).completeBaseName() + ".png");
    ChartedRun run = runForCharts(scene);
    saveSheet(picture, sheetOf(*run.results, std::move(run.figures)));
    writeOutput({}, say("There is no display for the window, so the figure is in {file}", picture) + '\n');
}

} // namespace

Command windowCommand(bool hasDisplay) {
    return {"", Phrase("Shows a scene under several integrators side by side. With no display, writes its figure."),
            addSceneOptions, hasDisplay ? showWindow : writeFigure};
}

} // namespace impetus::app
