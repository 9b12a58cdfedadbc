#include <impetus/simulation.h>

#include <iostream>

using namespace impetus;

// A magnetic field turns a charge and does no work on it, so the kinetic energy should stay at 0.5 J.
struct MagneticField : Force {
    void addLoads(const Motion& motion, Loads& loads) const override {
        for (const int body : motion.bodies()) {
            loads.addForce(body, perp(motion.velocity(body)));
        }
    }
    void addJacobians(const Motion& motion, Jacobians& jacobians) const override {
        for (const int body : motion.bodies()) {
            jacobians.addByVelocity(body, body, {{{0, -1, 0}, {1, 0, 0}, {0, 0, 0}}});
        }
    }
};

int main() {
    const char* scene = R"({"format": 2, "duration": 10, "lanes": [{"integrator": "rk4", "dt": 0.1}],
                            "bodies": [{"name": "charge", "shape": {"type": "point"}, "velocity": [1, 0]}]})";
    for (const char* method : {"explicit-euler", "implicit-midpoint"}) {
        Simulation simulation(scene, {.integrator = method, .forces = {std::make_shared<MagneticField>()}});
        simulation.run();
        std::cout << method << ": " << simulation.energy().kinetic << " J\n";
    }
}
