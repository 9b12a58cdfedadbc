#include "app/command.h"
#include "ui/files/languages.h"

#include <QApplication>

#include <algorithm>
#include <span>

namespace impetus::app {
namespace {

#if defined(Q_OS_UNIX) && !defined(Q_OS_MACOS)
constexpr bool mayLackDisplay = true;
#else
constexpr bool mayLackDisplay = false;
#endif

bool hasDisplay() {
    return !mayLackDisplay || !std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                                                   qEnvironmentVariableIsEmpty);
}

/// Which application to make depends on the arguments, so these few are looked at before Qt is.
bool asksOnlyForText(std::span<char*> arguments) {
    return std::ranges::any_of(arguments, [](std::string_view argument) {
        return argument == "-h" || argument == "--help" || argument == "-v" || argument == "--version";
    });
}

/// Qt warns that a desktop session's runtime folder is missing, though nothing here uses one.
void reportQtMessage(QtMsgType /*type*/, const QMessageLogContext& /*context*/, const QString& message) {
    if (!message.startsWith("QStandardPaths:")) {
        tell(message.toStdString());
    }
}

/// Qt aborts if it cannot reach the display, with advice to reinstall.
void reportStartOfWindow(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    if (type == QtFatalMsg) {
        tell(say(
            "The window cannot open. Check that DISPLAY or WAYLAND_DISPLAY names a display that is running; Wayland "
            "also needs Qt's plugin, qt6-wayland. `impetus plot` needs no display."));
        std::_Exit(1);
    }
    if (type != QtInfoMsg) {
        tell(message.toStdString());
    }
}

std::unique_ptr<QCoreApplication> makeApplication(int& argc, char** argv, bool draws, bool needsDisplay) {
    if (!draws) {
        return std::make_unique<QCoreApplication>(argc, argv);
    }
    if (needsDisplay) {
        if (mayLackDisplay && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM") &&
            qEnvironmentVariableIsEmpty("DISPLAY") && !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")) {
            qputenv("QT_QPA_PLATFORM", "wayland");
        }
        const QtMessageHandler usual = qInstallMessageHandler(reportStartOfWindow);
        auto application = std::make_unique<QApplication>(argc, argv);
        qInstallMessageHandler(usual);
        return application;
    }
    // Windows and macOS always have a display, and only their own platforms find their fonts.
    if (mayLackDisplay) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // A desktop's theme plugin, such as GTK's, would look for a display all the same.
        qunsetenv("QT_QPA_PLATFORMTHEME");
    }
    qInstallMessageHandler(reportQtMessage);
    return std::make_unique<QApplication>(argc, argv);
}

std::string helpText(const QCommandLineParser& parser, const Command& command) {
    // Qt's first line names the program by its path, and ends with the one argument.
    const QString text = parser.helpText();
    const QString argument = command.name.empty() ? "[SCENE]" : text.section('\n', 0, 0).section(' ', -1);
    std::string help =
        say("Usage: {command} [options] {argument}", joined({"impetus", std::string(command.name)}), argument) +
        text.mid(text.indexOf('\n')).toStdString();
    if (command.name.empty()) {
        help += '\n' + say("Commands, each with a --help of its own:") + '\n';
        for (const Command& other : commands()) {
            help += "  " + fromUtf8(other.name).leftJustified(10).toStdString() + say(other.summary) + '\n';
        }
    }
    return help;
}

/// Returns whether the arguments could be read.
bool parse(QCommandLineParser& parser, const Command& command, const QStringList& arguments) {
    parser.setApplicationDescription(qSay(command.summary));
    command.describe(parser);
    parser.addOptions({{"language",
                        qSay("en, es, or a .po file. A language model made the Spanish translation, and no native "
                             "speaker has checked it."),
                        "CODE"},
                       {{"h", "help"}, qSay("Shows this help.")},
                       {{"v", "version"}, qSay("Shows the version.")}});
    return parser.parse(arguments);
}

void parseAndRun(const Command& command, const QStringList& arguments) {
    // The options are described in the language that one of them names.
    QCommandLineParser english;
    parse(english, command, arguments);
    if (english.isSet("language")) {
        useLanguage(english.value("language"));
    }
    QCommandLineParser parser;
    if (!parse(parser, command, arguments)) {
        refuse(joined({parser.errorText().toStdString(),
                       say("See `{command} --help`.", joined({"impetus", std::string(command.name)}))}));
    }
    if (parser.isSet("help")) {
        writeOutput({}, helpText(parser, command));
    } else if (parser.isSet("version")) {
        writeOutput({}, "impetus " IMPETUS_VERSION "\n");
    } else {
        command.run(parser);
    }
}

int runProgram(int argc, char** argv) {
    const std::vector<Command> all = commands();
    // Only the language may come before the command.
    const std::string_view first = argc > 1 ? argv[1] : "";
    const int place = first == "--language" ? 3 : first.starts_with("--language=") ? 2 : 1;
    const auto named = std::ranges::find(all, std::string_view(argc > place ? argv[place] : ""), &Command::name);
    const bool isSubcommand = named != all.end();
    const bool isWatched = hasDisplay();
    const Command command = isSubcommand ? *named : windowCommand(isWatched);

    const bool draws = command.draws && !asksOnlyForText({argv, argv + argc});
    const auto application = makeApplication(argc, argv, draws, !isSubcommand && isWatched);
    QCoreApplication::setOrganizationName("Impetus");
    QCoreApplication::setApplicationName("Impetus");
    QCoreApplication::setApplicationVersion(IMPETUS_VERSION);

    QStringList arguments = QCoreApplication::arguments();
    if (isSubcommand) {
        arguments.removeAt(place);
    }
    try {
        parseAndRun(command, arguments);
        return 0;
    } catch (const InputError& error) {
        tell(error.what());
        return 2;
    } catch (const std::bad_alloc&) {
        tell(say("There is not enough memory for this scene."));
    } catch (const std::exception& error) {
        tell(error.what());
    }
    return 1;
}

} // namespace

std::vector<Command> commands() {
    return {runCommand, plotCommand,    sweepCommand,   convergeCommand, compareCommand, dataCommand,
            fitCommand, handoutCommand, answersCommand, pageCommand,     listCommand};
}

} // namespace impetus::app

int main(int argc, char** argv) {
    impetus::app::prepareTerminal();
    return impetus::app::runProgram(argc, argv);
}
