#pragma once

#include "core/integrators/catalogue.h"
#include "core/integrators/system.h"

namespace impetus {

/// How a step was taken, for showing to a student.
struct Working {
    struct Slope {
        double time = 0;
        Vector y;
        Vector f;
    };
    double start = 0;
    double length = 0;
    Vector before;
    std::vector<Slope> slopes;
    std::vector<double> newtonResiduals;
};

/// What a method keeps from one step to the next, and what it tells of the last one.
struct Notebook {
    /// The length that an adaptive method will try next, or 0.
    double adaptiveStep = 0;
    /// The slope at the end of the last step, if the method can begin with it. Clear it when y or the system changes.
    std::vector<double> carriedSlope;

    long long newtonIterations = 0;
    /// Where an adaptive method ended its own steps, and how long each was.
    std::vector<std::pair<double, double>> substeps;
    /// Filled in only if it is set.
    std::optional<Working> working;

    void noteSlope(double time, const Vector& y, const Vector& f) {
        if (working) {
            working->slopes.push_back({time, y, f});
        }
    }
};

class Integrator {
public:
    virtual ~Integrator() = default;
    /// Advances y from t to t + h, or throws StepFailure.
    virtual void step(System& system, double t, double h, Vector& y, Notebook& notes) = 0;
};

std::unique_ptr<Integrator> makeIntegrator(const Method& method, const Lane& lane);

// Each is defined in the file of its name.
std::unique_ptr<Integrator> makeExplicitRungeKutta(const Tableau& tableau);
std::unique_ptr<Integrator> makeImplicitRungeKutta(const Tableau& tableau, bool linearised);
std::unique_ptr<Integrator> makeDormandPrince(const Tableau& tableau, double tolerance);
std::unique_ptr<Integrator> makeSymplecticEuler();
std::unique_ptr<Integrator> makeVerlet();

} // namespace impetus
