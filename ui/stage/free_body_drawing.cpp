#include "ui/stage/free_body_drawing.h"

#include "core/simulation/free_body.h"
#include "ui/theme/plain_text.h"

#include <QCoreApplication>

#include <algorithm>
#include <set>

namespace impetus {
namespace {

class FreeBodyDiagram {
    Q_DECLARE_TR_FUNCTIONS(FreeBodyDiagram)

public:
    FreeBodyDiagram(const Canvas& canvas, const FreeBodyLook& look, int body)
        : m_canvas(canvas), m_look(look), m_body(body), m_font(canvas.theme.font(12.5)) {}

    void drawCones(const Frame& frame) {
        std::set<int> touched;
        for (const Contact& contact : frame.contacts) {
            if (contact.a != m_body && contact.b != m_body) {
                continue;
            }
            const QPointF point = m_canvas.at(contact.point);
            const Vec2 normal = contact.b == m_body ? contact.normal : -contact.normal;
            if (!m_canvas.shows(point)) {
                continue;
            }
            drawCone(point, normal, std::atan(contact.sticking ? contact.staticFriction : contact.kineticFriction));
            const QColor colour = m_canvas.theme.text;
            m_canvas.disc(point, m_canvas.px(3), m_canvas.pen(colour, 1.3),
                          contact.sticking ? colour : m_canvas.theme.surface);
            if (touched.insert(contact.a + contact.b).second) {
                m_states.push_back(
                    {point, -onScreen(normal), contact.sticking ? tr("sticks") : tr("slips"), m_look.colour});
            }
        }
    }

    void drawForces(const std::vector<AppliedForce>& forces, QPointF centre) {
        for (const AppliedForce& applied : forces) {
            const bool touches = applied.kind == ForceKind::Normal || applied.kind == ForceKind::Friction;
            const QColor colour = touches ? m_canvas.theme.accent : m_canvas.theme.text;
            const double size = length(applied.force);
            if (size > 1e-3 * m_look.scale.force && m_look.scale.force > 0) {
                drawVector(applied.point, applied.force / m_look.scale.force, colour, 2.2,
                           tr("%1 %2 N").arg(nameOf(applied.kind), shortNumber(size)));
            }
            if (std::abs(applied.torque) > 1e-9) {
                const double radius = m_canvas.px(18);
                m_canvas.turningArrow(centre, radius, applied.torque > 0, colour);
                m_labels.push_back({centre - QPointF(0, radius),
                                    {0, -1},
                                    tr("%1 %2 N m").arg(nameOf(applied.kind), shortNumber(std::abs(applied.torque))),
                                    colour});
            }
        }
    }

    /// An impact takes no time, so its arrow lingers and fades.
    void drawImpulse(const LaneResult& lane, double time) {
        const double linger = lane.model->scene().duration / 12;
        const auto& events = lane.recording->events();
        auto event = std::ranges::upper_bound(events, time, {}, &Event::time);
        while (event != events.begin() && (--event)->time > time - linger) {
            if (event->kind == EventKind::Impact && (event->a == m_body || event->b == m_body) &&
                m_look.scale.impulse > 0) {
                const Vec2 impulse = event->b == m_body ? event->impulse : -event->impulse;
                const QColor colour = withAlpha(m_canvas.theme.warning, 1 - 0.4 * (time - event->time) / linger);
                drawVector(event->point, impulse / m_look.scale.impulse, colour, 3.5,
                           tr("impulse %1 N s").arg(shortNumber(length(impulse))));
                return;
            }
        }
    }

    /// Each goes in the first free place around its arrow's tip, and none on the middle of the body.
    void drawLabels(const QRectF& body) {
        m_taken.push_back(body);
        m_labels.insert(m_labels.end(), m_states.begin(), m_states.end());
        m_labels.resize(m_look.labelled ? std::min<std::size_t>(m_labels.size(), 12) : 0);
        for (const Label& label : m_labels) {
            m_taken.push_back(placeFor(label));
            m_canvas.caption(m_taken.back(), label.text, m_font, label.colour);
        }
    }

private:
    struct Label {
        QPointF tip;
        QPointF direction;
        QString text;
        QColor colour;
    };

    static QString nameOf(ForceKind kind) {
        const std::array names{tr("weight"), tr("drag"),     tr("gravity"), tr("spring"), tr("push"),
                               tr("normal"), tr("friction"), tr("joint"),   tr("motor")};
        return names.at(static_cast<std::size_t>(kind));
    }

    void drawCone(QPointF apex, Vec2 normal, double halfAngle) const {
        const double reach = std::min(0.75 * m_look.fullLength, m_canvas.px(60));
        QPolygonF cone{apex};
        for (int i = -4; i <= 4; ++i) {
            cone << apex + reach * onScreen(rotated(normal, halfAngle * i / 4));
        }
        m_canvas.painter.setPen(QPen(withAlpha(m_canvas.theme.accent, 0.4), 1));
        m_canvas.painter.setBrush(withAlpha(m_canvas.theme.accent, 0.12));
        m_canvas.painter.drawConvexPolygon(cone);
    }

    void drawVector(Vec2 point, Vec2 fraction, const QColor& colour, double width, const QString& text) {
        const QPointF from = m_canvas.at(point);
        const QPointF to = from + m_look.fullLength * onScreen(fraction);
        m_canvas.arrow(from, to, colour, width);
        if (const auto visible = m_canvas.clipped(QLineF(from, to)); visible && fraction != Vec2{}) {
            m_labels.push_back({visible->p2(), onScreen(fraction / length(fraction)), text, colour});
            m_taken.push_back(QRectF(visible->p1(), visible->p2()).normalized().adjusted(-1, -1, 1, 1));
        }
    }

    QRectF placeFor(const Label& label) const {
        const QSizeF size = m_canvas.sizeOf(label.text, m_font);
        const QRectF room = m_canvas.camera.view.adjusted(2, m_canvas.px(24), -2, -2);
        QRectF best;
        double leastCovered = std::numeric_limits<double>::infinity();
        for (const double gap : {4.0, 18.0, 34.0, 56.0}) {
            for (const double turn : {0.0, 0.8, -0.8, 1.57, -1.57}) {
                const Vec2 away = rotated({label.direction.x(), label.direction.y()}, turn);
                const Vec2 side = away / std::max(std::abs(away.x), std::abs(away.y));
                QRectF box({}, size);
                box.moveCenter(label.tip + m_canvas.px(gap) * QPointF(away.x, away.y) +
                               QPointF(side.x * size.width(), side.y * size.height()) / 2);
                box.moveLeft(std::max(room.left(), std::min(box.left(), room.right() - size.width())));
                box.moveTop(std::max(room.top(), std::min(box.top(), room.bottom() - size.height())));
                if (const double covered = areaCovered(box); covered < leastCovered) {
                    leastCovered = covered;
                    best = box;
                }
            }
        }
        return best;
    }

    double areaCovered(const QRectF& box) const {
        double area = 0;
        for (const QRectF& other : m_taken) {
            const QRectF shared = box & other;
            area += shared.width() * shared.height();
        }
        return area;
    }

    const Canvas& m_canvas;
    const FreeBodyLook& m_look;
    int m_body;
    QFont m_font;
    std::vector<Label> m_labels;
    std::vector<Label> m_states;
    std::vector<QRectF> m_taken;
};

} // namespace

ForceScale forceScaleOf(const Results& results, int body) {
    ForceScale scale;
    const std::size_t samples = results.scene.bodies.size() > 200 ? 4 : 24;
    std::vector<double> largest;
    for (const LaneResult& lane : results.lanes) {
        const Recording& recording = *lane.recording;
        for (std::size_t i = 0; i < (recording.diverged() ? 1 : samples); ++i) {
            double force = 0;
            for (const auto& applied : forcesOn(*lane.model, recording.frame(i * recording.size() / samples), body)) {
                force = std::max(force, length(applied.force));
            }
            if (force > 0) {
                largest.push_back(force);
            }
        }
        for (const Event& event : recording.events()) {
            if (event.kind == EventKind::Impact && (event.a == body || event.b == body)) {
                scale.impulse = std::max(scale.impulse, length(event.impulse));
            }
        }
    }
    // A brief spike may run off the view; it must not shrink every other arrow to nothing.
    std::ranges::sort(largest);
    scale.force = largest.empty() ? 0 : largest[largest.size() * 9 / 10];
    return scale;
}

void drawFreeBody(const Canvas& canvas, const LaneResult& lane, const Frame& frame, int body,
                  const FreeBodyLook& look) {
    const QPointF centre = canvas.at(frame.bodies[body].position);
    const double inner = innerRadius(lane.model->scene().bodies[body].shape) * canvas.camera.pixelsPerMetre;
    const double half = std::clamp(inner, canvas.px(7), canvas.px(24));
    FreeBodyDiagram diagram(canvas, look, body);
    diagram.drawCones(frame);
    diagram.drawForces(forcesOn(*lane.model, frame, body), centre);
    diagram.drawImpulse(lane, frame.time);
    diagram.drawLabels(QRectF(centre - QPointF(half, half), QSizeF(2 * half, 2 * half)));
}

} // namespace impetus
