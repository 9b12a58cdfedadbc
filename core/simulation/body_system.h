#pragma once

#include "core/integrators/system.h"
#include "core/simulation/model.h"

#include <stop_token>

namespace impetus {

/// A group of bodies and their forces, as the differential equation that an integrator sees.
class BodySystem final : public System {
public:
    BodySystem(const Model& model, std::stop_token stop);

    void select(std::span<const int> bodies, std::span<const Force* const> forces);
    const Accumulator& accumulator() const { return m_accumulator; }

    int coordinates() const override { return m_accumulator.coordinates(); }
    void slope(double t, const Vector& y, Vector& f) override;
    void powers(double t, const Vector& y, Vector& f) override;
    void jacobians(double t, const Vector& y, std::vector<Entry>& byX, std::vector<Entry>& byV) override;
    bool dependsOnVelocity() const override { return m_accumulator.dependsOnVelocity(); }

    /// Counts up from whatever it is set to.
    Effort effort;

private:
    void evaluate(double t, const Vector& y, Vector& f);

    const Model& m_model;
    std::stop_token m_stop;
    Accumulator m_accumulator;
    Vector m_scratch;
};

} // namespace impetus
