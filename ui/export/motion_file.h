#pragma once

#include "ui/charts/background_job.h"
#include "ui/export/picture_file.h"
#include "ui/stage/stage_options.h"

// The stage in pictures. All of this may run on any thread, and throws WriteError.
namespace impetus {

struct StageSource {
    std::shared_ptr<const Results> results;
    StageOptions options;
    ThemeKind theme = ThemeKind::Light;
};

/// With no figures yet.
Sheet stageSheet(const StageSource& motion, double time);
Sheet strobeSheet(const StageSource& motion);

/// The times to show at 25 frames a second: in real time, unless that would last under 2 s or over 20 s.
std::vector<double> frameTimes(double duration);

/// A size over 1280 by 1280 is scaled down to fit it. If it is stopped, the old file is left whole.
void saveGif(const QString& path, const StageSource& motion, QSize size, const std::stop_token& stop,
             const BackgroundJob::Progress& progress);

/// "ball.png" gives "ball-0001.png" for frame 0.
QString framePath(const QString& path, std::size_t frame);
/// Each frame is a PNG. None may exist already, since the user has not been asked about them. If it is stopped or
/// fails, those that it wrote are removed.
void saveFrames(const QString& path, const StageSource& motion, QSize size, const std::stop_token& stop,
                const BackgroundJob::Progress& progress);

} // namespace impetus
