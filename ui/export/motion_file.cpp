#include "ui/export/motion_file.h"

#include "ui/charts/plot_style.h"
#include "ui/export/gif_writer.h"
#include "ui/files/safe_write.h"
#include "ui/stage/stage_picture.h"

#include <QCoreApplication>
#include <QFile>
#include <QScopeGuard>

#include <cmath>

namespace impetus {
namespace {

constexpr int framesPerSecond = 25;

/// Paints the stage with its time under it. Fitting the camera is slow, so the picture is kept from frame to frame.
class StagePainter {
public:
    explicit StagePainter(StageSource motion) : m_motion(std::move(motion)) {}

    void paint(QPainter& painter, const QRectF& room, const Theme& theme) {
        if (!m_picture || theme != m_theme) {
            m_picture.emplace(m_motion.results, m_motion.options, theme);
            m_theme = theme;
        }
        const QRectF stage = room.adjusted(0, 0, 0, -20 * theme.scale);
        m_picture->paint(painter, stage, time);
        const int decimals = std::max(0, 2 - static_cast<int>(std::floor(std::log10(m_motion.results->until))));
        paintCaption(painter, {QCoreApplication::translate("Export", "t = %1 s").arg(time, 0, 'f', decimals),
                               QRectF(stage.bottomLeft(), room.bottomRight()), theme.font(13), theme.text,
                               Qt::AlignLeft | Qt::AlignBottom});
    }

    double time = 0;

private:
    StageSource m_motion;
    std::optional<StagePicture> m_picture;
    Theme m_theme;
};

Sheet sheetPaintedBy(const StageSource& motion, const std::shared_ptr<StagePainter>& stage) {
    Sheet sheet = sheetOf(*motion.results, {});
    sheet.theme = motion.theme;
    sheet.stage = std::bind_front(&StagePainter::paint, stage);
    return sheet;
}

/// Gives the frame at any time.
std::function<QImage(double)> cameraFor(const StageSource& motion, QSize size) {
    const auto stage = std::make_shared<StagePainter>(motion);
    return [stage, size, sheet = sheetPaintedBy(motion, stage)](double time) {
        stage->time = time;
        return sheetImage(sheet, size);
    };
}

} // namespace

Sheet stageSheet(const StageSource& motion, double time) {
    const auto stage = std::make_shared<StagePainter>(motion);
    stage->time = time;
    return sheetPaintedBy(motion, stage);
}

Sheet strobeSheet(const StageSource& motion) {
    Sheet sheet = stageSheet(motion, 0);
    sheet.stage = [motion](QPainter& painter, const QRectF& room, const Theme& theme) {
        StagePicture(motion.results, motion.options, theme).paintStrobe(painter, room);
    };
    return sheet;
}

std::vector<double> frameTimes(double duration) {
    const auto gaps = static_cast<int>(std::round(framesPerSecond * std::clamp(duration, 2.0, 20.0)));
    std::vector<double> times;
    for (int i = 0; i <= gaps; ++i) {
        times.push_back(duration * (static_cast<double>(i) / gaps));
    }
    return times;
}

void saveGif(const QString& path, const StageSource& motion, QSize size, const std::stop_token& stop,
             const BackgroundJob::Progress& progress) {
    constexpr int longestSide = 1280;
    const double until = motion.results->until;
    const auto frameAt = cameraFor(motion, size.boundedTo(size.scaled(longestSide, longestSide, Qt::KeepAspectRatio)));
    safeWrite(path, [&](QIODevice& file) {
        GifWriter gif(file, std::array{frameAt(0), frameAt(until / 3), frameAt(2 * until / 3), frameAt(until)});
        return std::ranges::all_of(frameTimes(until), [&](double time) {
            progress(time / until);
            // The last frame is held for a second before the loop starts again.
            return !stop.stop_requested() && gif.add(frameAt(time), time < until ? 100 / framesPerSecond : 100);
        });
    });
}

QString framePath(const QString& path, std::size_t frame) {
    const QString stem = path.endsWith(".png", Qt::CaseInsensitive) ? path.chopped(4) : path;
    return stem + QStringLiteral("-%1.png").arg(frame + 1, 4, 10, QChar('0'));
}

void saveFrames(const QString& path, const StageSource& motion, QSize size, const std::stop_token& stop,
                const BackgroundJob::Progress& progress) {
    const std::vector<double> times = frameTimes(motion.results->until);
    for (std::size_t frame = 0; frame < times.size(); ++frame) {
        if (QFile::exists(framePath(path, frame))) {
            throw WriteError(
                framePath(path, frame),
                QCoreApplication::translate("Export", "it is there already. Give the frames another name."));
        }
    }
    const auto frameAt = cameraFor(motion, size);
    std::size_t written = 0;
    const auto removeUnfinished = qScopeGuard([&] {
        for (std::size_t frame = 0; frame < written && written < times.size(); ++frame) {
            QFile::remove(framePath(path, frame));
        }
    });
    for (; written < times.size() && !stop.stop_requested(); ++written) {
        progress(times[written] / times.back());
        saveImage(framePath(path, written), frameAt(times[written]));
    }
}

} // namespace impetus
