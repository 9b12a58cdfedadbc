#pragma once

#include "core/analysis/runs/comparison.h"
#include "core/measured/fitting/report_words.h"
#include "core/view/figures/figure.h"
#include "core/view/stage/stage_options.h"

#include <QImage>
#include <QPageSize>

namespace impetus::ui {

struct Handout {
    std::shared_ptr<const Results> results;
    std::vector<Figure> figures;
    ComparisonTable comparison;
    StageOptions stage;
    QPageSize::PageSizeId paper = QPageSize::A4;
    /// The scene at its start, empty axes and lines to write on, in place of everything that gives the answer.
    bool worksheet = false;
    /// With this it is a lab report.
    std::optional<ReportText> fit;
};

/// The question, the givens, a strobe picture, the charts, the explanation and the comparison, as a PDF.
/// Qt Charts confines this to the GUI thread.
QByteArray handoutPdf(const Handout& handout);

/// Its first two pages side by side, within a size.
QImage handoutPreview(const Handout& handout, QSize most);

} // namespace impetus::ui
