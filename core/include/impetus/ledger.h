#pragma once

namespace impetus {

/// Energy that has left or entered the scene so far, in joules. Each entry comes from its own physics.
struct Ledger {
    double dragLoss = 0;
    double frictionLoss = 0;
    double impactLoss = 0;
    double workIn = 0;

    bool operator==(const Ledger&) const = default;
};

struct Energy {
    double kinetic = 0;
    double potential = 0;
    /// What the numerical method made up (+) or lost (-): the part that the ledger does not explain.
    double error = 0;
};

/// What a run has cost so far.
struct Effort {
    long long evaluations = 0;
    long long jacobians = 0;
    long long newtonIterations = 0;

    bool operator==(const Effort&) const = default;
};

} // namespace impetus
