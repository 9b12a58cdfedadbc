#include "app/command.h"
#include "app/lane_stream.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>
#include <thread>

namespace impetus {
namespace {

void describeRun(QCommandLineParser& parser) {
    addSceneOptions(parser);
    addOutputOption(parser, "Where the rows go. Without it, to standard output.");
    parser.addOptions({
        {"every", "Keeps every Nth row, the first and the last.", "N", "1"},
        {"column", "One more column, as in a=ball.ax. May be repeated.", "NAME=FORMULA"},
        {"when", "Writes rows only at the instants when this rises through zero.", "FORMULA"},
        {"events", "Also writes impacts, sticking, slipping, lift-off and inputs as CSV.", "FILE"},
    });
}

long long everyFrom(const QCommandLineParser& parser) {
    const double every = numberFrom(parser, "every");
    if (every < 1 || every != std::floor(every)) {
        refuse(QStringLiteral("--every is %1, but must be a whole number of at least 1.").arg(parser.value("every")));
    }
    return static_cast<long long>(std::min(every, 1e18));
}

struct Columns {
    std::vector<std::string> names;
    RowChoice choice;
};

Columns columnsFrom(const QCommandLineParser& parser, const Scene& scene) {
    Columns columns{.choice = {.every = everyFrom(parser)}};
    for (const QString& column : parser.values("column")) {
        // A formula alone names itself. Its own = can only end a <= or a >=.
        const QRegularExpressionMatch named = QRegularExpression("^([^=]*[^=<>])=(.*)$").match(column);
        columns.names.push_back((named.hasMatch() ? named.captured(1) : column).trimmed().toStdString());
        columns.choice.formulas.push_back(
            checkedFormula(scene, "column", named.hasMatch() ? named.captured(2) : column));
    }
    if (parser.isSet("when")) {
        columns.choice.when = checkedFormula(scene, "when", parser.value("when"));
    }
    return columns;
}

/// Throws, so that a run stops at once and neither of its files is replaced.
void put(QIODevice& device, const std::string& text) {
    if (device.write(text.data(), std::ssize(text)) != std::ssize(text)) {
        const QString path = static_cast<QFileDevice&>(device).fileName();
        throw WriteError(path.isEmpty() ? "standard output" : path, device.errorString());
    }
}

double fractionDone(const std::deque<LaneStream>& lanes) {
    double sum = 0;
    for (const LaneStream& lane : lanes) {
        sum += lane.fractionDone();
    }
    return sum / static_cast<double>(lanes.size());
}

/// The lanes are started in order and written in order, so the one being written never waits for a thread.
std::vector<std::jthread> startLanes(std::deque<LaneStream>& lanes) {
    const auto next = std::make_shared<std::atomic<std::size_t>>(0);
    std::vector<std::jthread> threads(std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, lanes.size()));
    for (std::jthread& thread : threads) {
        thread = std::jthread([&lanes, next](const std::stop_token& stop) {
            for (std::size_t lane = (*next)++; lane < lanes.size() && !stop.stop_requested(); lane = (*next)++) {
                lanes[lane].produce(stop);
            }
        });
    }
    return threads;
}

void streamRun(const Scene& scene, const Columns& columns, const RunTable& table, QIODevice& rows, QIODevice* events,
               bool showsProgress) {
    std::deque<LaneStream> lanes;
    for (std::size_t lane = 0; lane < scene.lanes.size(); ++lane) {
        lanes.emplace_back(scene, lane, table, LaneStream::Options{columns.choice, events != nullptr});
    }
    const std::vector<std::jthread> threads = startLanes(lanes);
    Progress progress;
    put(rows, table.header());
    if (events != nullptr) {
        put(*events, eventsHeader());
    }
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        LaneStream::Chunk chunk;
        while (!chunk.isLast) {
            chunk = lanes[lane].take();
            put(rows, chunk.rows);
            if (events != nullptr) {
                put(*events, chunk.events);
            }
            if (showsProgress) {
                progress.show(fractionDone(lanes));
            }
        }
        tellOfLane(scene, lane, chunk.warning);
        for (std::size_t i = 0; i < chunk.gaps.size(); ++i) {
            if (chunk.gaps[i]) {
                tell(QStringLiteral("lane %1: the column \"%2\" has no finite value, first at t = %3.")
                         .arg(QString::number(lane + 1), QString::fromStdString(columns.names[i]),
                              QString::number(*chunk.gaps[i])));
            }
        }
    }
}

void writeRun(const QCommandLineParser& parser) {
    const Scene scene = sceneFrom(parser);
    const Columns columns = columnsFrom(parser, scene);
    const RunTable table(scene, columns.names);
    const QString rowsPath = parser.value("output");
    const QString eventsPath = parser.value("events");
    const bool withEvents = parser.isSet("events");
    const auto placeOf = [](const QString& path) {
        return isStandardOutput(path) ? "" : QFileInfo(path).absoluteFilePath();
    };
    if (withEvents && placeOf(rowsPath) == placeOf(eventsPath)) {
        refuse("--events and the rows need a file each, and only one of them can be standard output.");
    }
    // Rows that scroll past are progress enough.
    const bool showsProgress = !isStandardOutput(rowsPath) || !isTerminal(stdout);
    writeOutput(rowsPath, [&](QIODevice& rows) {
        if (withEvents) {
            writeOutput(eventsPath,
                        [&](QIODevice& events) { streamRun(scene, columns, table, rows, &events, showsProgress); });
        } else {
            streamRun(scene, columns, table, rows, nullptr, showsProgress);
        }
    });
}

} // namespace

Command runCommand() {
    return {"run", "Runs a scene and writes every step as CSV.", describeRun, writeRun, false};
}

} // namespace impetus
