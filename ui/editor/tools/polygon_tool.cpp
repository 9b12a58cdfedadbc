#include "core/edit/shapes.h"
#include "core/edit/snapping.h"
#include "ui/editor/overlay.h"
#include "ui/editor/tools/gesture_tool.h"
#include "ui/editor/tools/tools.h"

namespace impetus::ui {
namespace {

class PolygonTool : public EditTool {
public:
    using EditTool::EditTool;

    bool press(const StagePointer& pointer) override {
        if (m_corners.size() >= 3 && length(pointer.world - m_corners.front()) <= reachOf(pointer)) {
            finish(pointer);
        } else {
            m_corners.push_back(snappedPointer(bench().scene(), pointer));
            move(pointer);
        }
        return true;
    }

    void move(const StagePointer& pointer) override { m_next = snappedPointer(bench().scene(), pointer); }

    bool doubleClick(const StagePointer& pointer) override {
        finish(pointer);
        return true;
    }

    bool keyPress(const QKeyEvent& event) override { return takeBackClick(event, m_corners); }

    bool cancel() override { return !std::exchange(m_corners, {}).empty(); }

    void confirm(const StagePointer& middle) override {
        if (m_corners.empty()) {
            for (const Vec2 pixels : {Vec2{-30, -20}, Vec2{30, -20}, Vec2{0, 30}}) {
                m_corners.push_back(roundTo(middle.world + middle.metresPerPixel * pixels, gridOf(middle)));
            }
        }
        finish(middle);
    }

    void draw(const Canvas& canvas) const override {
        if (m_corners.empty()) {
            return;
        }
        std::vector<Vec2> points = m_corners;
        points.push_back(m_next);
        if (const std::optional<Body> polygon = polygonAround(points)) {
            drawOutline(canvas, *polygon);
        } else {
            drawMark(canvas, pixelsOf(canvas, {m_corners.front(), m_corners.back(), m_next}));
        }
        for (const Vec2 corner : m_corners) {
            drawRing(canvas, corner, 4);
        }
    }

private:
    void finish(const StagePointer& pointer) {
        const std::optional<Body> polygon = polygonAround(m_corners);
        if (!polygon) {
            emit bench().refused(qSay("A polygon needs three corners that are not on one line."));
            return;
        }
        Scene edited = bench().scene();
        const Item item = placeBody(edited, *polygon, "polygon", pointer);
        deliver(std::move(edited), {item});
    }

    std::vector<Vec2> m_corners;
    Vec2 m_next;
};

} // namespace

std::unique_ptr<EditTool> makePolygonTool(Workbench& bench) {
    const ToolLook look{qSay("Polygon"),
                        qSay("Click the corners, then the first one again, or press Enter. The shape is kept convex."),
                        Qt::Key_Y,
                        {polyline({{10, 3}, {21, 8}, {19, 20}, {6, 20}, {3, 10}, {10, 3}})}};
    return std::make_unique<PolygonTool>(bench, look);
}

} // namespace impetus::ui
