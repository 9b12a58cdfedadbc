#include "core/edit/hit_test.h"
#include "core/edit/links.h"
#include "core/edit/ropes.h"
#include "core/scene/types/traits.h"
#include "ui/editor/overlay.h"
#include "ui/editor/tools/link_ends.h"
#include "ui/editor/tools/tools.h"

namespace impetus::ui {
namespace {

/// A rope is drawn click by click, or in one drag that crosses its pulleys.
class RopeTool : public EditTool {
public:
    using EditTool::EditTool;

    bool press(const StagePointer& pointer) override {
        m_pressed = pointer;
        m_pointer = pointer;
        if (m_places.empty()) {
            m_places.push_back(attachmentUnder(bench().scene(), pointer));
        } else if (const std::optional<Attachment> guide = guideUnder(pointer)) {
            pass(*guide);
        } else {
            finish(pointer);
        }
        return true;
    }

    void move(const StagePointer& pointer) override {
        m_pointer = pointer;
        const std::optional<Attachment> guide = m_pressed && !m_places.empty() ? guideUnder(pointer) : std::nullopt;
        if (guide && guide->body && isPulley(bench().scene(), *guide->body)) {
            pass(*guide);
        }
    }

    void release(const StagePointer& pointer) override {
        if (const std::optional<StagePointer> pressed = std::exchange(m_pressed, {});
            pressed && isDrag(*pressed, pointer) && !m_places.empty()) {
            finish(pointer);
        }
    }

    bool doubleClick(const StagePointer& pointer) override {
        if (m_places.size() > 1) {
            confirm(pointer);
        }
        return true;
    }

    bool keyPress(const QKeyEvent& event) override { return takeBackClick(event, m_places); }

    bool cancel() override {
        m_pressed.reset();
        m_pointer.reset();
        return !std::exchange(m_places, {}).empty();
    }

    /// With nothing clicked, it threads the selected bodies in their order.
    void confirm(const StagePointer& middle) override {
        const Scene& scene = bench().scene();
        for (const std::size_t body :
             m_places.empty() ? bodiesAmong(bench().selection()) : std::vector<std::size_t>()) {
            m_places.push_back({body, scene.bodies[body].position});
        }
        if (m_places.size() == 1) {
            m_places.push_back(
                {std::nullopt, m_places.front().point + Vec2{0, Gesture{middle, middle}.roundLength(100)}});
        }
        add(middle);
    }

    void draw(const Canvas& canvas) const override {
        if (!m_pointer) {
            return;
        }
        const Scene& scene = bench().scene();
        const std::vector<Attachment> places = endingAt(*m_pointer);
        if (const std::optional<Joint> rope = places.size() > 1 ? ropeThrough(scene, places) : std::nullopt) {
            drawMark(canvas, pixelsOf(canvas, lineOfRope(scene, *rope)));
        }
        for (const Attachment& place : places) {
            if (place.body) {
                drawOutline(canvas, scene.bodies[*place.body]);
            }
            drawRing(canvas, place.point, 4);
        }
    }

private:
    /// A pulley, the rim of any other disc, or a peg. Nothing if the pointer is on a body that ends the rope.
    std::optional<Attachment> guideUnder(const StagePointer& pointer) const {
        const Scene& scene = bench().scene();
        const Attachment place = attachmentUnder(scene, pointer);
        if (!place.body) {
            return place;
        }
        const Body& body = scene.bodies[*place.body];
        if (isPulley(scene, *place.body) ||
            (traitsOf(body.shape.type).isRound && distanceTo(body, pointer.world) > -body.shape.radius / 4)) {
            return place;
        }
        return body.fixed ? std::optional<Attachment>({std::nullopt, place.point}) : std::nullopt;
    }

    void pass(const Attachment& guide) {
        if (guide.body ? guide.body != m_places.back().body : guide.point != m_places.back().point) {
            m_places.push_back(guide);
        }
    }

    std::vector<Attachment> endingAt(const StagePointer& pointer) const {
        std::vector<Attachment> places = m_places;
        const Attachment end = attachmentUnder(bench().scene(), pointer);
        if (places.empty() || !end.body || end.body != places.back().body) {
            places.push_back(end);
        }
        return places;
    }

    void finish(const StagePointer& pointer) {
        m_places = endingAt(pointer);
        add(pointer);
    }

    void add(const StagePointer& pointer) {
        Scene edited = bench().scene();
        const std::optional<Joint> rope = m_places.size() > 1 ? ropeThrough(edited, m_places) : std::nullopt;
        cancel();
        if (!rope) {
            emit bench().refused(qSay("A rope needs two different ends, and one of them on a body that can move."));
            return;
        }
        const Item item = addJoint(edited, *rope, "rope");
        hangPlumb(edited, edited.joints[item.index], snaps(pointer) ? 3 * reachOf(pointer) : 0);
        deliver(std::move(edited), {item});
    }

    std::vector<Attachment> m_places;
    std::optional<StagePointer> m_pressed;
    std::optional<StagePointer> m_pointer;
};

} // namespace

std::unique_ptr<EditTool> makeRopeTool(Workbench& bench) {
    QPainterPath icon({3, 5});
    icon.cubicTo({5, 24}, {17, 24}, {20, 9});
    const ToolLook look{qSay("Rope"),
                        qSay("Click one end, each pulley or peg, and the other end, or drag along its way. A "
                             "double-click ties it to the world."),
                        Qt::Key_H,
                        {icon, circle({20.3, 6.5}, 2.5)}};
    return std::make_unique<RopeTool>(bench, look);
}

} // namespace impetus::ui
