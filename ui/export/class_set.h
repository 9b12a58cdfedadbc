#pragma once

#include "core/view/drawing/drawing.h"
#include "core/view/homework/homework.h"

#include <QImage>
#include <QPageSize>

namespace impetus::ui {

/// Numbered worksheets, each with its own numbers, and their key.
struct ClassSet {
    struct Sheet {
        /// Without its results, of which many would not fit in memory.
        Homework homework;
        Drawing start;
        Vec2 sizeOfStart;
    };

    /// By variant.
    std::vector<Sheet> sheets;

    /// What the teacher must know, as sentences.
    Words remarks;
    QPageSize::PageSizeId paper = QPageSize::A4;
    bool hasKey = true;
};

/// So many variants of a valid scene, from the first that is named on, passing over those in doubt. Any thread may call
/// it. Throws InputError if there are no tasks, or too few variants to trust.
ClassSet classSetOf(const Scene& scene, int first, int count, const StopToken& stop = {},
                    const std::function<void(double)>& onProgress = {});
/// One sheet, with no key. The homework must not be in doubt.
ClassSet worksheetOf(const Homework& homework);

QByteArray classSetPdf(const ClassSet& set);
/// Its first sheet beside its key, within a size.
QImage classSetPreview(const ClassSet& set, QSize most);

} // namespace impetus::ui
