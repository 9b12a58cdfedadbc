#pragma once

#include "core/physics/simulation/model.h"
#include "core/physics/simulation/readers.h"
#include "core/scene/schema/moving_frame.h"

namespace impetus::view {

/// What a lane is seen from: the ground, a body or the centre of mass. The stage is drawn in the world's coordinates,
/// with a camera that goes along.
class Viewpoint {
public:
    /// The model must outlive it.
    explicit Viewpoint(const Model& model) : m_model(&model), m_name(frameOf(model.scene(), model.lane())) {
        if (const auto body = model.bodies().indices.find(m_name); body != model.bodies().indices.end()) {
            m_body = body->second;
        }
        m_start = stateIn(model.firstFrame()).position;
    }

    bool moves() const { return !m_name.empty(); }
    const std::string& name() const { return m_name; }
    /// How far it has gone since the start.
    Vec2 shiftIn(const Frame& frame) const { return stateIn(frame).position - m_start; }
    Vec2 velocityIn(const Frame& frame) const { return stateIn(frame).velocity; }
    Vec2 accelerationIn(const Frame& frame) const {
        return !moves() ? Vec2() : m_body < 0 ? centreAccelerationIn(*m_model, frame) : accelerationIn(frame, m_body);
    }
    /// Of a body, as the ground sees it.
    Vec2 accelerationIn(const Frame& frame, int body) const {
        return m_model->bodies().inverseMasses[body] * forceOn(*m_model, frame, {body});
    }

private:
    BodyState stateIn(const Frame& frame) const {
        return !moves() ? BodyState() : m_body < 0 ? centreOfMassIn(*m_model, frame) : frame.bodies[m_body];
    }

    const Model* m_model;
    std::string m_name;
    int m_body = -1;
    Vec2 m_start;
};

} // namespace impetus::view
