#include "ui/export/motion_file.h"

#include "core/view/stage/stage_picture.h"
#include "ui/charts/chart_canvas.h"
#include "ui/export/gif_writer.h"
#include "ui/files/safe_write.h"
#include "ui/player/player.h"
#include "ui/theme/plain_text.h"

#include <QBuffer>
#include <QFile>
#include <QPainter>
#include <QScopeGuard>

#include <cmath>

namespace impetus::ui {
namespace {

/// Between frames, in hundredths of a second.
constexpr int usualDelay = 4;

/// In real time, unless that would last under 2 s or over 20 s.
std::vector<double> frameTimes(double duration, int delay = usualDelay) {
    const auto gaps = static_cast<int>(std::round(100 * std::clamp(duration, 2.0, 20.0) / delay));
    std::vector<double> times;
    for (int i = 0; i <= gaps; ++i) {
        times.push_back(duration * (static_cast<double>(i) / gaps));
    }
    return times;
}

/// From a trial of some frames that follow each other. Motion too busy for the bytes gets fewer frames, down to ten a
/// second.
int delayToFit(const Film& film, std::span<const QImage> samples, double bytes) {
    constexpr int longestDelay = 10;
    QBuffer trial;
    trial.open(QIODevice::WriteOnly);
    GifWriter gif(trial, samples);
    for (int delay = usualDelay; delay < longestDelay; ++delay) {
        const std::vector<double> times = frameTimes(film.duration, delay);
        constexpr int pairs = 8;
        qint64 sum = 0;
        for (std::size_t pair = 0; pair < pairs; ++pair) {
            const std::size_t first = (2 * pair + 1) * times.size() / pairs / 2;
            gif.add(film.frameAt(times[first]), delay);
            sum -= trial.size();
            gif.add(film.frameAt(times[first + 1]), delay);
            sum += trial.size();
        }
        if (static_cast<double>(sum) / pairs * static_cast<double>(times.size()) < bytes) {
            return delay;
        }
    }
    return longestDelay;
}

} // namespace

Sheet stageSheet(const StageSource& motion, double time) {
    Sheet sheet = sheetOf(*motion.results, {});
    sheet.stage = [motion, time](const Rect& room, const Theme& theme) {
        return timedPictureOf({motion.results, motion.options}, room, theme, time);
    };
    return sheet;
}

Sheet strobeSheet(const StageSource& motion) {
    Sheet sheet = stageSheet(motion, 0);
    sheet.stage = [motion](const Rect& room, const Theme& theme) {
        return strobeOf(motion.results, motion.options, room, theme);
    };
    return sheet;
}

Film filmOf(const StageSource& motion, std::vector<Figure> figures, double longestSide) {
    Sheet sheet = stageSheet(motion, 0);
    sheet.figures = std::move(figures);
    PictureSize size = sizeOf(sheet);
    size.density = std::min(size.density, longestSide / std::max(size.pixels.x, size.pixels.y));
    if (size.density < 1) {
        // Qt keeps no picture at less than a dot to the pixel, so it is laid out smaller.
        for (std::optional<double>* points : {&sheet.style.fontSize, &sheet.style.lineWidth}) {
            *points = *points ? std::optional(**points * size.density) : std::nullopt;
        }
        size = {size.density * size.pixels};
    }
    const SheetLayout layout(sheet, {{}, size.pixels});
    const auto stage = std::make_shared<StageDrawing>(motion.results, motion.options);
    const auto canvases = std::make_shared<std::vector<ChartCanvas>>();
    for (const PlacedAxes& chart : layout.board.charts) {
        canvases->emplace_back(std::make_shared<const Figure>(std::move(sheet.figures[canvases->size()])), chart.axes,
                               size.density);
    }
    const auto paint = [layout, stage, canvases, size](double time, QPainter& painter) {
        play(painter, layout.background({{}, size.pixels}));
        play(painter, timedPictureOf(*stage, layout.stage, layout.theme, time));
        for (std::size_t i = 0; i < canvases->size(); ++i) {
            // On whole dots, so that its picture is copied as it is.
            const QPoint corner = toQt(size.density * layout.board.charts[i].cell.topLeft()).toPoint();
            painter.save();
            painter.translate(QPointF(corner) / size.density);
            (*canvases)[i].paint(painter, time, true);
            painter.restore();
        }
        play(painter, layout.board.surroundings());
    };
    Film film{motion.results->until,
              [size, paint](double time) { return paintedImage(size, std::bind_front(paint, time)); }};
    // Qt Charts draws each figure for the first frame. Later ones only uncover it.
    film.frameAt(0);
    return film;
}

void saveGif(const QString& path, const Film& film, const StopToken& stop, const BackgroundJob::Progress& progress) {
    const double until = film.duration;
    const auto& frameAt = film.frameAt;
    const std::array samples{frameAt(0), frameAt(until / 3), frameAt(2 * until / 3), frameAt(until)};
    // With some room for what the trial misses, it stays under 4 MB.
    const int delay = delayToFit(film, samples, 3.6e6);
    safeWrite(path, [&](QIODevice& file) {
        GifWriter gif(file, samples);
        return std::ranges::all_of(frameTimes(until, delay), [&](double time) {
            progress(time / until);
            // The last frame is held for a second before the loop starts again.
            return !stop.isRequested() && gif.add(frameAt(time), time < until ? delay : 100);
        });
    });
}

QString framePath(const QString& path, std::size_t frame) {
    const QString stem = path.endsWith(".png", Qt::CaseInsensitive) ? path.chopped(4) : path;
    return stem + QStringLiteral("-%1.png").arg(frame + 1, 4, 10, QChar('0'));
}

void saveFrames(const QString& path, const Film& film, const StopToken& stop, const BackgroundJob::Progress& progress) {
    const std::vector<double> times = frameTimes(film.duration);
    for (std::size_t frame = 0; frame < times.size(); ++frame) {
        if (QFile::exists(framePath(path, frame))) {
            throw WriteError(framePath(path, frame), qSay("it is there already. Give the frames another name."));
        }
    }

    std::size_t written = 0;
    const auto removeUnfinished = qScopeGuard([&] {
        for (std::size_t frame = 0; frame < written && written < times.size(); ++frame) {
            QFile::remove(framePath(path, frame));
        }
    });
    for (; written < times.size() && !stop.isRequested(); ++written) {
        progress(times[written] / times.back());
        saveImage(framePath(path, written), film.frameAt(times[written]));
    }
}

} // namespace impetus::ui
