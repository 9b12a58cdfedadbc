#include "app/command.h"
#include "app/lane_stream.h"

#include <QFileInfo>

#include <algorithm>
#include <thread>

namespace impetus {
namespace {

void describeRun(QCommandLineParser& parser) {
    addSceneOptions(parser);
    addOutputOption(parser, "Where the rows go. Without it, to standard output.");
    parser.addOptions({
        {"every", "Keeps every Nth row, the first and the last.", "N", "1"},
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

void streamRun(const Scene& scene, long long every, QIODevice& rows, QIODevice* events, bool showsProgress) {
    const RunTable table(scene);
    std::deque<LaneStream> lanes;
    for (std::size_t lane = 0; lane < scene.lanes.size(); ++lane) {
        lanes.emplace_back(scene, lane, table, LaneStream::Options{every, events != nullptr});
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
    }
}

void writeRun(const QCommandLineParser& parser) {
    const Scene scene = sceneFrom(parser);
    const long long every = everyFrom(parser);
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
            writeOutput(eventsPath, [&](QIODevice& events) { streamRun(scene, every, rows, &events, showsProgress); });
        } else {
            streamRun(scene, every, rows, nullptr, showsProgress);
        }
    });
}

} // namespace

Command runCommand() {
    return {"run", "Runs a scene and writes every step as CSV.", describeRun, writeRun, false};
}

} // namespace impetus
