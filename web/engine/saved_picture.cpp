#include "web/engine/saved_picture.h"

#include "core/scene/schema/phrases.h"
#include "core/scene/schema/picture_size.h"
#include "core/view/plots/plot_content.h"
#include "core/view/plots/plot_drawing.h"
#include "core/view/sheets/sheet.h"

namespace impetus::web {

void recordPicture(const PlayedScene& played, const Results& results, const ChartBoard& charts,
                   std::optional<std::size_t> chart, Reply& reply) {
    const Scene& scene = played.scene();
    std::vector<Figure> figures;
    std::vector<Sketch> sketches;
    for (std::size_t i = 0; i < charts.figures().size(); ++i) {
        if (chart.value_or(i) == i) {
            figures.push_back(*charts.figures()[i]);
            sketches.push_back(charts.sketches[i]);
        }
    }
    Sheet sheet = sheetOf(results, std::move(figures));
    for (std::size_t force = 0; force < scene.forces.size(); ++force) {
        if (const bool isOn = scene.forces[force].enabled; isOn != played.original().forces[force].enabled) {
            const Item item{Part::Force, force};
            sheet.parameters.push_back(flagText(scene, {item, findParameter(scene, item, "enabled")}, isOn));
        }
    }
    // A prediction is handed in with nothing but the guess on it.
    const bool isUnspoilt = charts.takesSketches();
    if (isUnspoilt) {
        sheet.warnings.clear();
    }
    const PictureSize size = pictureSizeOf(sheet.style.size).value();
    const SheetLayout layout(sheet, {{}, size.pixels});
    Drawing drawing = layout.background({{}, size.pixels});
    drawing.append(isUnspoilt ? layout.board.surroundings(true) : drawingOf(sheet.figures, layout.board));
    for (std::size_t i = 0; i < sketches.size(); ++i) {
        const auto& [cell, axes] = layout.board.charts[i];
        Drawing guess = isUnspoilt ? drawingOf(plotOf(axes, sheet.figures[i]).emptied()) : Drawing();
        sketches[i].draw(guess, axes);
        drawing.add(Drawing::Group{guess.items, cell.topLeft()});
    }
    reply.json["drawing"] = reply.record(drawing);
    reply.json["size"] = jsonOf(size.pixels);
    reply.json["density"] = size.density;
}

} // namespace impetus::web
