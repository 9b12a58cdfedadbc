#include "ui/editor/tools/gesture_tool.h"

#include "core/edit/connections.h"
#include "core/edit/forces.h"
#include "core/edit/items.h"
#include "core/edit/shapes.h"
#include "core/edit/snapping.h"
#include "ui/editor/overlay.h"
#include "ui/forms/captions.h"

namespace impetus::ui {

double Gesture::roundLength(double pixels) const {
    return roundTo(pixels * to.metresPerPixel, roundStep(pixels * to.metresPerPixel / 8));
}

Body Gesture::disc(double pixels) const {
    const double grid = gridOf(to);
    const Vec2 centre = roundTo(from.world, grid);
    return discAt(centre, isClick() ? roundLength(pixels) : std::max(grid, roundTo(length(to.world - centre), grid)));
}

GestureTool::GestureTool(Workbench& bench, ToolLook look, Makes makes, Draw draw)
    : EditTool(bench, std::move(look)), m_makes(makes), m_draw(draw) {}

bool GestureTool::press(const StagePointer& pointer) {
    m_start = pointer;
    move(pointer);
    return true;
}

void GestureTool::move(const StagePointer& pointer) {
    m_pointer = pointer;
    if (m_start) {
        const auto sketch = std::make_shared<Scene>(bench().scene());
        const Drawn drawn = m_draw(*sketch, {*m_start, pointer});
        const Item* item = std::get_if<Item>(&drawn);
        m_caption = item ? sizeCaption(*sketch, *item) : QString();
        emit bench().sketched(item ? sketch : nullptr);
    }
}

void GestureTool::release(const StagePointer& pointer) {
    if (m_start) {
        finish(std::array{Gesture{*m_start, pointer}});
    }
}

bool GestureTool::cancel() {
    const bool busy = m_start.has_value();
    m_start.reset();
    m_pointer.reset();
    m_caption.clear();
    if (busy) {
        emit bench().sketched(nullptr);
    }
    return busy;
}

/// A link joins each selected body to the next.
void GestureTool::confirm(const StagePointer& middle) {
    const std::vector<std::size_t> bodies =
        m_makes == Makes::Link ? bodiesAmong(bench().selection()) : std::vector<std::size_t>();
    std::vector<Gesture> gestures(std::max<std::size_t>(bodies.size(), 2) - 1, {middle, middle});
    for (std::size_t i = 0; i < gestures.size() && !bodies.empty(); ++i) {
        gestures[i].from.world = bench().scene().bodies[bodies[i]].position;
        gestures[i].to.world = bench().scene().bodies[bodies[std::min(i + 1, bodies.size() - 1)]].position;
    }
    finish(gestures);
}

void GestureTool::finish(std::span<const Gesture> gestures) {
    Scene edited = bench().scene();
    std::vector<Item> made;
    cancel();
    for (const Gesture& gesture : gestures) {
        const Drawn drawn = m_draw(edited, gesture);
        if (const auto* reason = std::get_if<QString>(&drawn)) {
            emit bench().refused(*reason);
            return;
        }
        made.push_back(std::get<Item>(drawn));
    }
    deliver(std::move(edited), made);
}

void GestureTool::draw(const Canvas& canvas) const {
    for (const std::optional<StagePointer>& end : {m_start, m_pointer}) {
        const Attachment held =
            end && m_makes == Makes::Link ? attachmentAt(bench().scene(), end->world, reachOf(*end)) : Attachment();
        if (held.body) {
            drawOutline(canvas, bench().scene().bodies[*held.body]);
            drawRing(canvas, held.point, 4);
        }
    }
    if (!m_caption.isEmpty()) {
        drawPlate(canvas, canvas.at(m_pointer->world) + Vec2{14, -14}, m_caption);
    }
}

Item placeBody(Scene& scene, Body body, const std::string& name, const StagePointer& pointer) {
    body.name = name;
    body.dragArea = hasQuadraticDrag(scene) ? usualDragArea(body) : 0;
    if (waterIn(scene) != nullptr) {
        makeWooden(body);
    }
    const Item item = addItem(scene, std::move(body));
    if (snaps(pointer)) {
        restOnSurface(scene, {item.index}, reachOf(pointer));
    }
    return item;
}

Item placeScenery(Scene& scene, Body body, const std::string& name) {
    if (std::ranges::none_of(scene.bodies, &Body::fixed)) {
        addGravity(scene);
    }
    body.name = name;
    return addItem(scene, std::move(body));
}

} // namespace impetus::ui
