#include "core/edit/snapping.h"
#include "core/edit/tracks.h"
#include "ui/editor/overlay.h"
#include "ui/editor/tools/gesture_tool.h"
#include "ui/editor/tools/tools.h"

namespace impetus::ui {
namespace {

class TrackTool : public EditTool {
public:
    using EditTool::EditTool;

    bool press(const StagePointer& pointer) override {
        move(pointer);
        if (m_points.size() >= 3 && length(pointer.world - m_points.front()) <= reachOf(pointer)) {
            m_points.push_back(m_points.front());
            confirm(pointer);
        } else if (m_points.empty() || length(pointer.world - m_points.back()) > reachOf(pointer)) {
            m_points.push_back(m_next);
        }
        return true;
    }

    /// A drag leaves a point every so often.
    void move(const StagePointer& pointer) override {
        m_next = snappedPointer(bench().scene(), pointer);
        if (pointer.pressed && m_isDown && !m_points.empty() &&
            length(m_next - m_points.back()) > 6 * reachOf(pointer)) {
            m_points.push_back(m_next);
        }
        m_isDown = pointer.pressed;
    }

    void release(const StagePointer& /*pointer*/) override { m_isDown = false; }

    bool doubleClick(const StagePointer& pointer) override {
        confirm(pointer);
        return true;
    }

    bool keyPress(const QKeyEvent& event) override { return takeBackClick(event, m_points); }

    bool cancel() override { return !std::exchange(m_points, {}).empty(); }

    void confirm(const StagePointer& middle) override {
        if (m_points.empty()) {
            for (const Vec2 pixels : {Vec2{-150, 60}, Vec2{0, -30}, Vec2{150, 0}}) {
                m_points.push_back(roundTo(middle.world + middle.metresPerPixel * pixels, gridOf(middle)));
            }
        }
        Scene edited = bench().scene();
        const Item item = placeScenery(edited, trackThrough(m_points), "track");
        deliver(std::move(edited), {item});
    }

    void draw(const Canvas& canvas) const override {
        std::vector<Vec2> points = m_points;
        if (!points.empty() && points.back() != m_next) {
            points.push_back(m_next);
        }
        if (points.size() > 1) {
            drawOutline(canvas, trackThrough(points));
        }
        for (const Vec2 point : m_points) {
            drawRing(canvas, point, 4);
        }
    }

private:
    std::vector<Vec2> m_points;
    Vec2 m_next;
    bool m_isDown = false;
};

} // namespace

std::unique_ptr<EditTool> makeTrackTool(Workbench& bench) {
    QPainterPath icon({2, 5});
    icon.cubicTo({8, 30}, {14, 4}, {22, 16});
    const ToolLook look{
        qSay("Track"),
        qSay(
            "Click its points, then double-click or press Enter. Later, a double-click on it adds or removes a point."),
        Qt::Key_T,
        {icon}};
    return std::make_unique<TrackTool>(bench, look);
}

} // namespace impetus::ui
