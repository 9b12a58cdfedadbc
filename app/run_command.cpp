#include "app/command.h"
#include "core/analysis/csv/csv.h"
#include "core/analysis/runs/physics_view.h"
#include "core/base/numerics/workers.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QScopeGuard>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <future>
#include <numeric>

namespace impetus::app {
namespace {

void describeRun(QCommandLineParser& parser) {
    addSceneOptions(parser);
    addOutputOption(parser, qSay("Where the rows go. Without it, to standard output."));
    parser.addOptions({
        {"every", qSay("Keeps every Nth row, the first and the last."), "N", "1"},
        {"column", qSay("One more column, as in a=ball.ax. May be repeated."), "NAME=FORMULA"},
        {"when", qSay("Writes rows only at the instants when this rises through zero."), "FORMULA"},
        {"answer", qSay("Writes the exact or reference answer in place of the lanes, at the first lane's times.")},
        {"events", qSay("Also writes impacts, sticking, slipping, lift-off and inputs as CSV."), "FILE"},
        {"steps", qSay("Also writes each attempt of an adaptive method as CSV."), "FILE"},
    });
}

/// Those that name the files, in the order of RunTexts.
constexpr std::array fileOptions{"output", "events", "steps"};

RunRequest requestFrom(const QCommandLineParser& parser, const Scene& scene) {
    const double every = numberFrom(parser, "every");
    if (every < 1 || every != std::floor(every)) {
        refuse(say("--every is {value}, but must be a whole number of at least 1.", parser.value("every")));
    }
    RowChoice rows{.every = static_cast<long long>(std::min(every, 1e18))};
    Words names;
    for (const QString& column : parser.values("column")) {
        // A formula alone names itself. Its own = can only end a <= or a >=.
        const QRegularExpressionMatch named = QRegularExpression("^([^=]*[^=<>])=(.*)$").match(column);
        names.push_back((named.hasMatch() ? named.captured(1) : column).trimmed().toStdString());
        rows.formulas.push_back(checkedFormula(scene, "column", named.hasMatch() ? named.captured(2) : column));
    }
    if (parser.isSet("when")) {
        rows.when = checkedFormula(scene, "when", parser.value("when"));
    }
    return {RunTable(scene, names), rows, {true, parser.isSet("events"), parser.isSet("steps")}};
}

/// One lane's CSV on its way from the thread that runs it to the one that writes it. The lane waits when it is far
/// ahead of the writer, so memory does not grow with the run.
class LaneStream {
public:
    LaneStream(const Scene& scene, std::size_t lane) : m_model(std::make_shared<Model>(scene, lane)), m_lane(lane) {}

    void produce(const RunRequest& request, const StopToken& stop) {
        const double duration = m_model->scene().duration;
        const auto write = [&](RunTexts piece) { add(std::move(piece), stop); };
        const auto onTime = [&](double time) { m_done.store(time / duration, std::memory_order_relaxed); };
        try {
            m_remarks.set_value(writeLaneCsv(m_model, m_lane, request, duration, write, onTime, stop));
        } catch (...) {
            m_remarks.set_exception(std::current_exception());
        }
        m_done = 1;
        const std::scoped_lock lock(m_mutex);
        m_hasEnded = true;
        m_changed.notify_all();
    }

    /// The next piece, which is blank if none comes within a tenth of a second. Empty after the last.
    std::optional<RunTexts> take() {
        std::unique_lock lock(m_mutex);
        m_changed.wait_for(lock, std::chrono::milliseconds(100), [&] { return m_hasEnded || !m_pieces.empty(); });
        if (m_pieces.empty()) {
            return m_hasEnded ? std::nullopt : std::optional(RunTexts());
        }
        RunTexts piece = std::move(m_pieces.front());
        m_pieces.pop_front();
        m_bytesWaiting -= bytesOf(piece);
        m_changed.notify_all();
        return piece;
    }

    /// Once, after the last piece. Rethrows what the lane threw.
    LaneRemarks remarks() { return m_remarks.get_future().get(); }
    double fractionDone() const { return m_done; }

private:
    void add(RunTexts piece, const StopToken& stop) {
        constexpr std::size_t mostBytesWaiting = std::size_t{4} << 20;
        std::unique_lock lock(m_mutex);
        while (m_bytesWaiting >= mostBytesWaiting && !stop.isRequested()) {
            m_changed.wait_for(lock, std::chrono::milliseconds(100));
        }
        m_bytesWaiting += bytesOf(piece);
        m_pieces.push_back(std::move(piece));
        m_changed.notify_all();
    }

    std::shared_ptr<const Model> m_model;
    std::size_t m_lane;
    std::atomic<double> m_done = 0;
    std::promise<LaneRemarks> m_remarks;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<RunTexts> m_pieces;
    std::size_t m_bytesWaiting = 0;
    bool m_hasEnded = false;
};

/// Null unless it is asked for.
std::shared_ptr<const Answer> answerFrom(const QCommandLineParser& parser, const Scene& scene) {
    std::shared_ptr<const Answer> answer =
        parser.isSet("answer") ? findAnswer(physicalScene(Model(scene, 0)), 0) : nullptr;
    if (answer && answer->kind == AnswerKind::None) {
        refuse(answer->note);
    }
    return answer;
}

void streamRun(const Scene& scene, const RunRequest& request, const Answer* answer,
               const std::array<QIODevice*, 3>& files, bool showsProgress) {
    const auto write = [&](const RunTexts& texts) {
        for (std::size_t i = 0; i < files.size(); ++i) {
            if (request.isWanted.at(i)) {
                writeText(*files.at(i), texts.at(i));
            }
        }
    };
    if (answer != nullptr) {
        write(headersOf(request.table));
        const LaneRemarks remarks =
            writeAnswerCsv(Model(scene, 0), *answer, request, scene.duration, write, [](double /*time*/) {}, {});
        tell(remarks.warning ? warningText(say("The answer's ledger"), *remarks.warning) : "");
        std::ranges::for_each(remarks.onColumns, tell);
        return;
    }
    std::deque<LaneStream> lanes;
    for (std::size_t lane = 0; lane < scene.lanes.size(); ++lane) {
        lanes.emplace_back(scene, lane);
    }
    // The lanes are started in order and written in order, so the one being written never waits for a thread.
    const StopSource stop;
    const auto produce = [&](std::size_t lane) { lanes[lane].produce(request, stop.token()); };
    auto threads = std::async(std::launch::async, [&] { shareOut(lanes.size(), produce, stop.token()); });
    const auto stopThreads = qScopeGuard([&] { stop.request(); });
    Progress progress;
    write(headersOf(request.table));
    for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
        while (const std::optional<RunTexts> piece = lanes[lane].take()) {
            write(*piece);
            // If no thread could be started, no piece will ever come.
            if (threads.valid() && threads.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
                threads.get();
            }
            if (showsProgress) {
                const auto add = [](double sum, const LaneStream& each) { return sum + each.fractionDone(); };
                progress.show(std::accumulate(lanes.begin(), lanes.end(), 0.0, add) /
                              static_cast<double>(lanes.size()));
            }
        }
        const LaneRemarks remarks = lanes[lane].remarks();
        tellOfLane(scene, lane, remarks.warning);
        std::ranges::for_each(remarks.onColumns, tell);
    }
}

void writeRun(const QCommandLineParser& parser) {
    const Scene scene = shownScene(sceneFrom(parser));
    const RunRequest request = requestFrom(parser, scene);
    QStringList places;
    for (std::size_t i = 0; i < fileOptions.size(); ++i) {
        if (const QString path = parser.value(fileOptions.at(i)); request.isWanted.at(i)) {
            places << (isStandardOutput(path) ? "" : QFileInfo(path).absoluteFilePath());
        }
    }
    if (places.removeDuplicates() > 0) {
        refuse(say("--events, --steps and the rows need a file each, and only one of them can be standard output."));
    }
    if (parser.isSet("steps") && std::ranges::none_of(scene.lanes, &Method::isAdaptive, methodOf)) {
        tell(say("--steps: no lane is adaptive, so there are no attempts to write."));
    }
    const std::shared_ptr<const Answer> answer = answerFrom(parser, scene);
    // Rows that scroll past are progress enough.
    const bool showsProgress = !isStandardOutput(parser.value("output")) || !isTerminal(stdout);
    // Each file stays open around the next, so a failure replaces none.
    std::array<QIODevice*, 3> devices{};
    const std::function<void(std::size_t)> openFrom = [&](std::size_t i) {
        if (i == devices.size()) {
            streamRun(scene, request, answer.get(), devices, showsProgress);
        } else if (!request.isWanted.at(i)) {
            openFrom(i + 1);
        } else {
            writeOutput(parser.value(fileOptions.at(i)), [&](QIODevice& device) {
                devices.at(i) = &device;
                openFrom(i + 1);
            });
        }
    };
    openFrom(0);
}

} // namespace

const Command runCommand{"run", Phrase("Runs a scene and writes every step as CSV."), describeRun, writeRun, false};

} // namespace impetus::app
