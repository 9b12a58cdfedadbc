#include "core/view/stage/free_body_drawing.h"

#include "core/physics/simulation/free_body.h"
#include "core/scene/schema/lesson_words.h"
#include "core/view/drawing/numbers.h"
#include "core/view/stage/arrow_drawing.h"
#include "core/view/stage/body_drawing.h"

#include <algorithm>
#include <set>

namespace impetus::view {
namespace {

class FreeBodyDiagram {
public:
    FreeBodyDiagram(const Canvas& canvas, const Scene& scene, const FreeBodyLook& look, int body, LabelLayout& layout)
        : m_canvas(canvas), m_scene(scene), m_look(look), m_body(body), m_layout(layout) {}

    void drawCones(const Frame& frame) {
        std::set<int> touched;
        for (const Contact& contact : frame.contacts) {
            if (contact.a != m_body && contact.b != m_body) {
                continue;
            }
            const Vec2 point = m_canvas.at(contact.point);
            const Vec2 normal = contact.b == m_body ? contact.normal : -contact.normal;
            if (!m_canvas.shows(point) || contact.staticFriction == 0) {
                continue;
            }
            drawCone(point, normal, std::atan(contact.sticking ? contact.staticFriction : contact.kineticFriction));
            const Colour colour = m_canvas.theme.text;
            m_canvas.disc(point, m_canvas.px(3), m_canvas.pen(colour, 1.3),
                          contact.sticking ? colour : m_canvas.theme.surface);
            if (touched.insert(contact.a + contact.b).second) {
                m_states.push_back(
                    {point, -onScreen(normal), contact.sticking ? say("sticks") : say("slips"), m_look.colour});
            }
        }
    }

    void drawForces(const std::vector<AppliedForce>& forces, Vec2 centre) {
        for (const AppliedForce& applied : forces) {
            const ArrowPen pen = penOf(ArrowKind::Force, 2.4, m_look.fullForce);
            const Colour colour = pen.colour;
            pen.draw(m_canvas.at(applied.point), applied.force, worded(labelOf(applied, length(applied.force), "N")));
            // A drag's dies away for ever, so it goes once it is less than a full force at an arm of one pixel.
            const double least =
                applied.kind == ForceKind::Drag ? m_look.fullForce / m_canvas.camera.pixelsPerMetre : 0;
            if (std::abs(applied.torque) > std::max(1e-9, least)) {
                const double radius = m_canvas.px(18);
                m_canvas.turningArrow(centre, radius, applied.torque > 0, colour);
                m_labels.push_back(
                    {centre - Vec2{0, radius}, {0, -1}, labelOf(applied, std::abs(applied.torque), "N m"), colour});
            }
        }
        if (std::ranges::any_of(forces, &AppliedForce::isIndeterminate)) {
            m_states.insert(m_states.begin(),
                            {m_canvas.camera.view.bottomLeft() + Vec2{m_canvas.px(4), -m_canvas.px(14)},
                             {1, 0},
                             say("* if the supports are equally stiff"),
                             m_canvas.theme.text});
        }
    }

    void drawComponents(const std::vector<AppliedForce>& forces, Vec2 along) {
        for (const AppliedForce& applied : forces) {
            penOf(ArrowKind::Force, 0, m_look.fullForce)
                .resolve(m_canvas.at(applied.point), applied.force, along,
                         [this](double size) { return worded(amountOf(size, "N")); });
        }
    }

    /// From the pivot, at right angles to each force's line of action.
    void drawLeverArms(const std::vector<AppliedForce>& forces, Vec2 pivot) {
        const ArrowPen pen = penOf(ArrowKind::LeverArm, 0, m_look.fullForce);
        Pen dashed = m_canvas.pen(pen.colour, 1.2);
        dashed.stroke = Stroke::Dashed;
        const Vec2 from = m_canvas.at(pivot);
        m_canvas.disc(from, m_canvas.px(5), m_canvas.pen(pen.colour, 2.2));
        for (const AppliedForce& applied : forces) {
            const Vec2 along = applied.force / length(applied.force);
            const Vec2 foot = applied.point + dot(pivot - applied.point, along) * along;
            if (const Line arm{from, m_canvas.at(foot)}; pen.shows(applied.force) && arm.length() > m_canvas.px(6)) {
                m_canvas.line(arm.to, m_canvas.at(applied.point), dashed);
                m_canvas.line(arm.from, arm.to, m_canvas.pen(pen.colour, 3));
                m_canvas.disc(arm.to, m_canvas.px(3), {}, pen.colour);
                m_labels.push_back({arm.pointAt(0.65), onScreen(along),
                                    say("arm {length}", amountOf(length(foot - pivot), "m")), pen.colour});
            }
        }
    }

    /// An impact takes no time, so its arrow lingers and fades.
    void drawImpulse(const LaneResult& lane, double time) {
        const double linger = lane.model->scene().duration / 12;
        const auto& events = lane.recording->events();
        for (auto event = std::make_reverse_iterator(std::ranges::upper_bound(events, time, {}, &Event::time));
             event != events.rend() && event->time > time - linger; ++event) {
            if (event->kind == EventKind::Impact && (event->a == m_body || event->b == m_body) &&
                m_look.fullImpulse > 0) {
                const Vec2 impulse = event->b == m_body ? event->impulse : -event->impulse;
                ArrowPen pen = penOf(ArrowKind::Impulse, 3.5, m_look.fullImpulse);
                pen.colour = withAlpha(pen.colour, 1 - 0.4 * (time - event->time) / linger);
                pen.draw(m_canvas.at(event->point), impulse,
                         worded(say("impulse {size}", amountOf(length(impulse), "N s"))));
                return;
            }
        }
    }

    /// Beside the body, so that nobody counts it as one more force.
    void drawNetForce(const std::vector<AppliedForce>& forces, const Scenery::Outline& outline,
                      const BodyState& state) {
        Vec2 net;
        for (const AppliedForce& applied : forces) {
            net += applied.force;
        }
        const ArrowPen pen = penOf(ArrowKind::NetForce, 4, m_look.fullForce);
        const Colour colour = pen.colour;
        if (pen.shows(net)) {
            pen.draw(besideBody(m_canvas, outline, state, net, 1), net,
                     worded(say("net force {size}", amountOf(length(net), "N"))));
        } else if (m_canvas.shows(m_canvas.at(state.position))) {
            m_labels.push_back({besideBody(m_canvas, outline, state, {0, 1}, 1), {-1, 0}, say("no net force"), colour});
        }
    }

    void addLabels() {
        m_labels.insert(m_labels.end(), m_states.begin(), m_states.end());
        m_labels.resize(m_look.labelled ? std::min<std::size_t>(m_labels.size(), 12) : 0);
        for (Label& label : m_labels) {
            m_layout.add(std::move(label));
        }
    }

private:
    using Label = LabelLayout::Label;

    /// The user's own name for it. The editor's stock names are those of causes, and a diagram names the force.
    static std::string nameOf(const AppliedForce& applied) {
        const std::array kinds{say("weight"), say("drag"),     say("gravity"), say("spring"), say("push"),
                               say("normal"), say("friction"), say("joint"),   say("motor"),  say("upthrust")};
        const std::string name = onOneLine(applied.name, 40);
        const bool namesAnother = applied.kind == ForceKind::Normal || applied.kind == ForceKind::Friction ||
                                  applied.kind == ForceKind::Motor;
        if (name == "rope" && !namesAnother) {
            return say("tension");
        }
        const bool isStock = name.empty() || name == "gravity" || name == "air" || name == "water";
        return namesAnother || isStock ? kinds.at(static_cast<std::size_t>(applied.kind)) : translatedName(name);
    }

    std::string labelOf(const AppliedForce& applied, double size, const char* unit) const {
        return nameOf(applied) + ' ' + amountOf(size, unit) + (applied.isIndeterminate ? "*" : "");
    }

    void drawCone(Vec2 apex, Vec2 normal, double halfAngle) const {
        const double reach = std::min(0.75 * m_look.fullLength, m_canvas.px(60));
        Polyline cone{apex};
        for (int i = -4; i <= 4; ++i) {
            cone.push_back(apex + reach * onScreen(rotated(normal, halfAngle * i / 4)));
        }
        m_canvas.polygon(cone, Pen{withAlpha(m_canvas.theme.accent, 0.4), 1}, withAlpha(m_canvas.theme.accent, 0.12));
    }

    ArrowPen penOf(ArrowKind kind, double width, double full) const {
        return {m_canvas, m_layout, colourOf(kind, m_canvas.theme), width, full, m_look.fullLength};
    }
    std::string amountOf(double size, const char* unit) const { return withSceneUnit(m_scene, sizeText(size), unit); }
    std::string worded(const std::string& text) const { return m_look.labelled ? text : std::string(); }

    const Canvas& m_canvas;
    const Scene& m_scene;
    const FreeBodyLook& m_look;
    int m_body;
    LabelLayout& m_layout;
    std::vector<Label> m_labels;
    std::vector<Label> m_states;
};

/// Where a body is pinned, or else its lowest contact, or else its centre.
Vec2 pivotOf(const Scene& scene, const std::vector<AppliedForce>& forces, Vec2 centre) {
    std::optional<Vec2> lowest;
    for (const AppliedForce& applied : forces) {
        if (applied.source.part == Part::Joint && scene.joints[applied.source.index].type == JointType::Pin) {
            return applied.point;
        }
        if (applied.kind == ForceKind::Normal && (!lowest || applied.point.y < lowest->y)) {
            lowest = applied.point;
        }
    }
    return lowest.value_or(centre);
}

} // namespace

Vec2 besideBody(const Canvas& canvas, const Scenery::Outline& outline, const BodyState& state, Vec2 along, int place) {
    // Above, since the ground is below; or, along the vertical, one on each side.
    Vec2 side = along == Vec2() ? Vec2{1, 0} : perp(along) / length(along);
    const bool isUpright = std::abs(side.y) < 0.3;
    side = (isUpright ? (side.x > 0) == (place == 0) : side.y > 0) ? side : -side;
    const double clearance = std::clamp(reachOfBody(canvas, outline, state, side), canvas.px(7), canvas.px(70));
    return canvas.at(state.position) + (clearance + canvas.px(isUpright || place == 0 ? 10 : 26)) * onScreen(side);
}

void drawFreeBody(const Canvas& canvas, const LaneResult& lane, const Scenery::Outline& outline, const Frame& frame,
                  int body, const FreeBodyLook& look, LabelLayout& labels) {
    const Vec2 centre = canvas.at(frame.bodies[body].position);
    const double inner = innerRadius(lane.model->scene().bodies[body].shape) * canvas.camera.pixelsPerMetre;
    const double half = std::clamp(inner, canvas.px(7), canvas.px(24));
    labels.avoid(Rect::about(centre, {2 * half, 2 * half}));
    const std::vector<AppliedForce> forces = forcesOn(*lane.model, frame, body);
    FreeBodyDiagram diagram(canvas, lane.model->scene(), look, body, labels);
    if (!look.leverArms && !look.resolvedAlong) {
        diagram.drawCones(frame);
    }
    if (look.leverArms) {
        diagram.drawLeverArms(forces, pivotOf(lane.model->scene(), forces, frame.bodies[body].position));
    }
    diagram.drawForces(forces, centre);
    if (look.resolvedAlong) {
        diagram.drawComponents(forces, *look.resolvedAlong);
    }
    if (look.netForce) {
        diagram.drawNetForce(forces, outline, frame.bodies[body]);
    }
    diagram.drawImpulse(lane, frame.time);
    diagram.addLabels();
}

} // namespace impetus::view
