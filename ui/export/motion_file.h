#pragma once

#include "core/view/stage/stage_options.h"
#include "ui/export/picture_file.h"
#include "ui/jobs/background_job.h"

#include <QImage>

// The stage in pictures. All of this may run on any thread, and throws WriteError.
namespace impetus::ui {

struct StageSource {
    std::shared_ptr<const Results> results;
    StageOptions options;
};

/// With no figures yet.
Sheet stageSheet(const StageSource& motion, double time);
Sheet strobeSheet(const StageSource& motion);

/// An animation. Any one thread may draw its frames.
struct Film {
    double duration = 0;
    std::function<QImage(double)> frameAt;
};

inline constexpr int longestSideOfGif = 1280;

/// The figures grow beside the stage. Qt Charts confines this call to the GUI thread if there are any.
Film filmOf(const StageSource& motion, std::vector<Figure> figures, double longestSide = HUGE_VAL);

/// If it is stopped, the old file is left whole.
void saveGif(const QString& path, const Film& film, const StopToken& stop, const BackgroundJob::Progress& progress);

/// "ball.png" gives "ball-0001.png" for frame 0.
QString framePath(const QString& path, std::size_t frame);
/// Each frame is a PNG. None may exist already, since the user has not been asked about them. If it is stopped or
/// fails, those that it wrote are removed.
void saveFrames(const QString& path, const Film& film, const StopToken& stop, const BackgroundJob::Progress& progress);

} // namespace impetus::ui
