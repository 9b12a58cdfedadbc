#pragma once

#include "core/physics/simulation/health.h"
#include "ui/files/safe_write.h"
#include "ui/theme/plain_text.h"

#include <QCommandLineParser>
#include <QElapsedTimer>
#include <impetus/input_error.h>

#include <cstdio>
#include <mutex>
#include <string_view>

namespace impetus::app {

/// A subcommand. It needs no display.
struct Command {
    std::string_view name;
    /// One sentence, for --help.
    Phrase summary;
    /// Adds its options and arguments. --help is there already.
    void (*describe)(QCommandLineParser&) = nullptr;
    /// Throws InputError for exit status 2, before any output; any other exception gives status 1.
    void (*run)(const QCommandLineParser&) = nullptr;
    /// Whether it needs fonts and painting, which take a while to start.
    bool draws = true;
};

/// In the order of --help.
std::vector<Command> commands();
extern const Command runCommand;
extern const Command plotCommand;
extern const Command convergeCommand;
extern const Command compareCommand;
extern const Command sweepCommand;
extern const Command dataCommand;
extern const Command fitCommand;
extern const Command handoutCommand;
extern const Command answersCommand;
extern const Command pageCommand;
extern const Command listCommand;
/// The program with no subcommand. With no display for the window, it writes a figure.
Command windowCommand(bool hasDisplay);

/// Adds SCENE, --integrator, --dt, --duration, --variant, --set, --results and --view.
void addSceneOptions(QCommandLineParser& parser);
enum class LaneCount { AsInScene, Any };
/// The valid scene that those ask for, with its own lanes: see shownScene(). It tells of values that do not act. Throws
/// InputError, also if an output would replace its file.
Scene sceneFrom(const QCommandLineParser& parser, LaneCount count = LaneCount::AsInScene);
/// The same, with the file or lesson given apart.
Scene sceneFrom(const QCommandLineParser& parser, const QString& pathOrLesson, LaneCount count = LaneCount::AsInScene,
                const QStringList& moreResults = {});
/// Throws an InputError that names the variant, if there is a doubt about its answers or it lacks an impact.
void refuseIfInDoubt(const QCommandLineParser& parser, const Scene& variant, std::string doubt);
/// Leaves the physics view, for something that is about methods. Throws InputError if --view asks for it.
void needNumerics(const QCommandLineParser& parser, View& view);
/// Throws InputError if an output would replace an input. The refusal has a hole for the output.
void protectInput(const QCommandLineParser& parser, const QString& input, Phrase refusal);

/// An option's value as typedNumber() reads it. Throws an InputError that names the option.
double numberFrom(const QCommandLineParser& parser, const QString& option);
/// That of --variant, or of another option that counts variants. 0 if it is not given.
int variantFrom(const QCommandLineParser& parser, const QString& option = "variant");
/// The same for a part of the value.
double numberIn(const QString& option, const QString& text);
/// Tells the user, if a number with no ° for an angle is so large that it was probably meant in degrees.
void doubtRadians(const QString& option, const QString& text);
/// The place of an option's value among these words, in any letter case. Throws likewise.
std::size_t choiceFrom(const QCommandLineParser& parser, const QString& option,
                       const std::vector<std::string_view>& words);
/// The text, if it is a formula that can be read from each lane of the scene. Throws likewise.
std::string checkedFormula(const Scene& scene, const QString& option, const QString& text);

/// Adds -o and --output, which parser.value("output") reads.
void addOutputOption(QCommandLineParser& parser, const QString& help);
bool isStandardOutput(const QString& path);
/// Gives `write` a file that is replaced safely, or standard output if the path is empty or "-". Throws WriteError.
void writeOutput(const QString& path, const std::function<void(QIODevice&)>& write);
void writeOutput(const QString& path, std::string_view content);

bool isTerminal(std::FILE* stream);
/// Call it before any output.
void prepareTerminal();
[[noreturn]] void refuse(const std::string& message);
/// A line on standard error, such as that a lane diverged, unless it is empty. A good run has none.
void tell(std::string_view message);
/// That line for a lane, if it has a warning.
void tellOfLane(const Scene& scene, std::size_t lane, const std::optional<Warning>& warning);

/// Shows a percentage on standard error, if that is a terminal and the work takes over a second.
class Progress {
public:
    Progress() { m_clock.start(); }
    ~Progress();
    /// From 0 to 1. Any thread may call it, as often as it likes.
    void show(double fraction);

private:
    std::mutex m_mutex;
    QElapsedTimer m_clock;
    qint64 m_nextTime = 1000;
    bool m_shown = false;
};

} // namespace impetus::app
