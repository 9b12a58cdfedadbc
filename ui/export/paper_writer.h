#pragma once

#include "core/view/drawing/theme.h"
#include "core/view/homework/task_words.h"
#include "ui/export/page_flow.h"

#include <QImage>

namespace impetus::ui {

/// The type and the parts that hand-outs and worksheets share. Sizes are in pixels at 96 to the inch, so 13.5 is ten
/// points.
class PaperWriter {
public:
    /// Where it draws. After `turnPage`, the painter is on the next page.
    struct Pad {
        QPainter& painter;
        QSizeF page;
        std::function<void()> turnPage;
    };

    PaperWriter(const Pad& pad, const FigureStyle& style, const std::string& footer);

protected:
    void addNameLine(const std::string& beside = {});
    void addText(const std::string& text, const Font& font, double spaceAfter);
    /// It stays on one page with what follows.
    void addHeading(const std::string& text, double heightOfWhatFollows);
    void addTable(const std::vector<Words>& rows, bool headed);
    /// Names and values two abreast, but a long value has a whole row.
    void addValues(const NamedValues& values);
    /// Each question, so much room to work in, and a line for the answer with its unit.
    void addTasks(const Scene& scene, double room);
    void rule(double left, double right, double y);

    FigureStyle m_style;
    Theme m_theme;
    PageFlow m_flow;
};

/// A formula cannot wrap, and a description is long.
bool needsWholeRow(const std::string& value);
/// For the picture of a scene on paper.
Theme stageThemeOnPaper(const FigureStyle& style);

using PaperWork = std::function<void(const PaperWriter::Pad&)>;
QByteArray pdfOf(const std::string& title, QPageSize::PageSizeId paper, const PaperWork& write);
/// The first two pages side by side, within a size.
QImage previewOf(QPageSize::PageSizeId paper, QSize most, const PaperWork& write);

} // namespace impetus::ui
