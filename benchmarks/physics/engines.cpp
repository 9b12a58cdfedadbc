#include "benchmarks/physics/engines.h"

#include "core/physics/simulation/stepper.h"
#include "core/scene/methods/catalogue.h"

#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>
#include <box2d/box2d.h>

#include <stdexcept>

namespace impetus::benchmark {
namespace {

float single(double value) {
    return static_cast<float>(value);
}

b2Body* addBody(b2World& world, const Body& body) {
    b2BodyDef definition;
    definition.type = body.fixed ? b2_staticBody : b2_dynamicBody;
    definition.position.Set(single(body.position.x), single(body.position.y));
    b2CircleShape circle;
    circle.m_radius = single(body.shape.radius);
    b2PolygonShape rectangle;
    rectangle.SetAsBox(single(body.shape.size.x / 2), single(body.shape.size.y / 2));

    b2FixtureDef fixture;
    fixture.shape = body.shape.type == ShapeType::Disc ? static_cast<b2Shape*>(&circle) : &rectangle;
    b2MassData unitDensity{};
    fixture.shape->ComputeMass(&unitDensity, 1);
    fixture.density = single(body.mass) / unitDensity.mass;
    fixture.friction = single(body.friction.value_or(defaultFriction));
    fixture.restitution = single(body.restitution);
    b2Body* added = world.CreateBody(&definition);
    added->CreateFixture(&fixture);
    return added;
}

long long stepsOf(const Scene& scene) {
    return std::llround(scene.duration / scene.lanes.front().dt);
}

} // namespace

std::vector<BodyState> runImpetus(const Scene& scene) {
    const auto model = std::make_shared<const Model>(scene, 0);
    Stepper stepper(model);
    State state = stepper.start();
    while (state.step < model->stepCount()) {
        if (const Outcome outcome = stepper.step(state); outcome != Outcome::Stepped) {
            throw std::runtime_error(std::string(describe(outcome)));
        }
    }
    return state.bodies;
}

std::vector<BodyState> runBox2d(const Scene& scene) {
    const Vec2 gravity = std::get<Uniform>(scene.forces.front().law).acceleration;
    b2World world({single(gravity.x), single(gravity.y)});
    // An integrator skips the steps of a scene at rest, so beside one Box2D may sleep. A game engine skips none.
    world.SetAllowSleeping(methodOf(scene.lanes.front()).isIntegrator());
    std::vector<b2Body*> bodies;
    bodies.reserve(scene.bodies.size());
    for (const Body& body : scene.bodies) {
        bodies.push_back(addBody(world, body));
    }
    for (long long step = 0; step < stepsOf(scene); ++step) {
        world.Step(single(scene.lanes.front().dt), 8, 3);
    }
    std::vector<BodyState> ends;
    ends.reserve(bodies.size());
    for (const b2Body* body : bodies) {
        ends.push_back({{body->GetPosition().x, body->GetPosition().y}, body->GetAngle()});
    }
    return ends;
}

std::vector<BodyState> runOdeint(const Scene& scene) {
    const Spring& spring = std::get<Spring>(scene.forces.front().law);
    const double stiffness = spring.stiffness / scene.bodies.front().mass;
    const double rest = spring.length.value_or(0);
    const double beta = std::get<LinearDrag>(scene.forces.back().law).beta;
    const std::size_t n = 2 * scene.bodies.size();

    const auto slope = [=](const std::vector<double>& y, std::vector<double>& f, double /*t*/) {
        for (std::size_t i = 0; i < n; ++i) {
            f[i] = y[n + i];
            f[n + i] = -beta * y[n + i];
        }
        for (std::size_t i = 0; i < n; i += 2) {
            const double dx = y[i] - (i > 0 ? y[i - 2] : 0);
            const double dy = y[i + 1] - (i > 0 ? y[i - 1] : 0);
            const double pull = stiffness * (1 - rest / std::sqrt(dx * dx + dy * dy));
            f[n + i] -= pull * dx;
            f[n + i + 1] -= pull * dy;
            if (i > 0) {
                f[n + i - 2] += pull * dx;
                f[n + i - 1] += pull * dy;
            }
        }
    };
    std::vector<double> y(2 * n);
    for (std::size_t i = 0; i < n; i += 2) {
        const Body& body = scene.bodies[i / 2];
        std::tie(y[i], y[i + 1]) = std::tie(body.position.x, body.position.y);
        std::tie(y[n + i], y[n + i + 1]) = std::tie(body.velocity.x, body.velocity.y);
    }
    boost::numeric::odeint::runge_kutta4<std::vector<double>> stepper;
    for (long long step = 0; step < stepsOf(scene); ++step) {
        stepper.do_step(slope, y, 0, scene.lanes.front().dt);
    }
    std::vector<BodyState> ends;
    for (std::size_t i = 0; i < n; i += 2) {
        ends.push_back({{y[i], y[i + 1]}});
    }
    return ends;
}

} // namespace impetus::benchmark
