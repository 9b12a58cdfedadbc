#pragma once

#include <impetus/force.h>
#include <impetus/input_error.h>
#include <impetus/ledger.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace impetus {

struct SimulationOptions {
    /// Which of the scene's lanes to run, from 0.
    std::size_t lane = 0;
    /// These replace the lane's own.
    std::optional<std::string> integrator;
    std::optional<double> dt;
    /// They act beside the scene's forces.
    std::vector<std::shared_ptr<const Force>> forces;
};

/// One lane of a scene, stepped by the caller. Different simulations may run on different threads.
class Simulation {
public:
    /// Takes the text of a scene file, in UTF-8. Throws InputError.
    explicit Simulation(std::string_view scene, const SimulationOptions& options = {});
    Simulation(Simulation&&) noexcept;
    Simulation& operator=(Simulation&&) noexcept;
    ~Simulation();

    /// Takes one step. False, with nothing changed, once the scene's duration or its `until` is reached, or the
    /// method has failed.
    bool step();
    /// Steps to the end. False if the method failed on the way.
    bool run();
    /// Why the method failed, such as "a value passed 1e30". Empty if it has not.
    std::string_view failure() const;
    /// Why the results so far are not to be trusted, in sentences: when, by how much, and what to try. Empty if there
    /// is no reason.
    std::string warning() const;

    double time() const;
    /// Every body of the scene, in its order. Good until the next step.
    std::span<const BodyState> bodies() const;
    /// Throws InputError if there is no such body.
    BodyState body(std::string_view name) const;

    Energy energy() const;
    Ledger ledger() const;
    Effort effort() const;

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace impetus
