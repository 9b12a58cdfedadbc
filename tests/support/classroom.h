#pragma once

#include "tests/support/scenes.h"

#include <numbers>

// Seeded scenes of the kinds that a class builds, of up to 30 moving bodies, under the automatic lane.
namespace impetus::test {

class Classroom {
public:
    explicit Classroom(unsigned seed, int mostBodies = 30)
        : m_seed(seed), m_chance(seed), m_count(1 + m_chance.below(mostBodies)), m_size(m_chance.between(0.05, 0.5)) {
        m_wood.friction = m_chance.between(0.2, 0.6);
        m_wood.staticFriction = *m_wood.friction + (m_chance.below(2) == 0 ? 0.2 : 0);
        m_wood.mass = m_chance.between(0.1, 5);
    }

    /// Each is in equilibrium.
    Scene atRest() {
        constexpr std::array kinds{&Classroom::weightOnRopes, &Classroom::sign,    &Classroom::forceTable,
                                   &Classroom::tower,         &Classroom::wall,    &Classroom::heldRow,
                                   &Classroom::ladder,        &Classroom::groove,  &Classroom::hangingSprings,
                                   &Classroom::heldOnSlope,   &Classroom::hanging, &Classroom::heldByTypedFriction};
        return built(kinds.at(m_seed % kinds.size()));
    }

    Scene moving() {
        constexpr std::array kinds{&Classroom::pushedRow,      &Classroom::slidingRow,   &Classroom::dominoes,
                                   &Classroom::pouredDiscs,    &Classroom::droppedBoxes, &Classroom::cradle,
                                   &Classroom::swingingChain,  &Classroom::struckTower,  &Classroom::corks,
                                   &Classroom::rubbingSprings, &Classroom::billiards,    &Classroom::race,
                                   &Classroom::fallingChain};
        return built(kinds.at(m_seed % kinds.size()));
    }

private:
    Scene built(const char* (Classroom::*kind)()) {
        m_scene = sceneOf({}, {gravity()}, 4, {"automatic", 0.02});
        m_scene.title = (this->*kind)();
        return std::move(m_scene);
    }

    std::string next() const { return "b" + std::to_string(m_scene.bodies.size()); }
    Body& add(Body body) { return m_scene.bodies.emplace_back(std::move(body)); }
    Body& addBlock(Vec2 place, Vec2 shape = {1, 1}) { return add(box(next(), m_size * shape, m_size * place, m_wood)); }
    Body& addBall(Vec2 place) { return add(disc(next(), m_size / 2, m_size * place, m_wood)); }
    void addGround(double angle = 0) { add(plane({.angle = angle})); }
    void tie(JointType type, const Body& body, Vec2 to, Vec2 from = {}) {
        m_scene.joints.push_back({"j" + std::to_string(m_scene.joints.size()), type, {body.name, "", from, to}});
    }
    void addRow() {
        addGround();
        for (int i = 0; i < m_count; ++i) {
            addBlock({double(i), 0.5});
        }
    }
    void addBin(int across) {
        addGround();
        for (const double side : {-1.0, 1.0}) {
            addBlock({side * (0.75 * across + 0.7), 20}, {1, 40}).fixed = true;
        }
    }
    double rowLimit() const { return *m_wood.staticFriction * m_count * m_wood.mass * g; }

    const char* weightOnRopes() {
        const Body& weight = add(point(next(), {}, m_wood));
        for (const double side : {-1.0, 1.0}) {
            tie(m_count % 2 == 0 ? JointType::Rope : JointType::Rod, weight, {side * m_chance.between(0.2, 2), 1});
        }
        return "a weight on two ropes";
    }
    const char* sign() {
        const Body& board = addBlock({}, {4, 1});
        for (int i = 0, rods = 2 + m_count % 5; i < rods; ++i) {
            const double x = m_size * (4.0 * i / (rods - 1) - 2);
            tie(m_count % 2 == 0 ? JointType::Rope : JointType::Rod, board, {x, 1}, {x, m_size / 2});
        }
        return "a sign";
    }
    const char* forceTable() {
        m_scene.forces.clear();
        const Body& ring = add(point(next(), {}, m_wood));
        const double first = m_chance.between(0, 2);
        for (int i = 0, pulls = 3 + m_count % 4; i < pulls; ++i) {
            const Vec2 way = rotated({1, 0}, first + 2 * std::numbers::pi * i / pulls);
            m_scene.forces.push_back({"", m_count % 3 == 0 ? ForceLaw(Spring{{ring.name, "", {}, way}, 500, 0.9})
                                                           : Push{ring.name, 5 * way}});
        }
        return "a force table";
    }
    const char* tower() {
        addGround();
        for (int i = 0; i < m_count; ++i) {
            addBlock({m_chance.between(-0.1, 0.1), 0.25 + 0.5 * i}, {2, 0.5});
        }
        return "a tower";
    }
    const char* wall() {
        addGround();
        const double spacing = m_count % 2 == 0 ? 1 : 1.1;
        for (int row = 0, base = static_cast<int>(std::sqrt(1.7 * m_count)); row < base; ++row) {
            for (int i = 0; i < base - row; ++i) {
                addBlock({spacing * (i + row / 2.0), row + 0.5});
            }
        }
        return "a pyramid";
    }
    const char* heldRow() {
        addRow();
        m_scene.forces.push_back({"", Push{.body = "b1", .ramp = {0.98 * rowLimit() / m_scene.duration, 0}}});
        return "a row that holds";
    }
    const char* ladder() {
        addGround();
        addBlock({-0.5, 10}, {1, 20}).fixed = true;
        const double lean = m_chance.between(0.05, 0.35);
        const Vec2 centre{5 * std::sin(lean) + 0.1 * std::cos(lean), 5 * std::cos(lean) + 0.1 * std::sin(lean)};
        addBlock(centre, {0.2, 10}).angle = lean;
        return "a ladder";
    }
    const char* groove() {
        const double slope = m_chance.between(0.2, 1.2);
        addGround(slope);
        add(plane({.angle = -slope})).name = "other side";
        addBall({0, 0.5 / std::cos(slope)});
        return "a ball in a groove";
    }
    const char* hangingSprings() {
        const double stiffness = m_chance.between(200, 5000) * m_wood.mass * m_count;
        std::string above;
        for (int i = 0; i < m_count; ++i) {
            const std::string name = add(point(next(), {0, -double(i)}, m_wood)).name;
            const double stretch = (m_count - i) * m_wood.mass * g / stiffness;
            m_scene.forces.push_back({"", Spring{{name, above, {}, {0, i == 0 ? 1.0 : 0.0}}, stiffness, 1 - stretch}});
            above = name;
        }
        return "weights on springs";
    }
    const char* heldOnSlope() {
        const double slope = 0.95 * std::atan(*m_wood.staticFriction);
        addGround(slope);
        for (int i = 0; i < m_count; ++i) {
            addBlock(rotated({2.0 * i, 0.5}, slope), {2, 1}).angle = slope;
        }
        return "a row on a slope";
    }
    void addChain(JointType type, Vec2 link, Vec2 first) {
        std::string before;
        for (int i = 0; i < m_count; ++i) {
            const std::string name = addBall(first + double(i) * link).name;
            m_scene.joints.push_back({"", type, {name, before, {}, i == 0 ? m_size * (first - link) : Vec2()}});
            before = name;
        }
    }
    const char* hanging() {
        addChain(m_count % 2 == 0 ? JointType::Rope : JointType::Rod, {0, -2}, {});
        return "a hanging chain";
    }
    void addRubbingSprings(double pull) {
        m_scene.forces.clear();
        std::string before;
        for (int i = 0; i < m_count; ++i) {
            const std::string name = add(point(next(), {i + 1 + m_chance.between(-pull, pull), 0})).name;
            m_scene.forces.push_back({"", Spring{{name, before}, 40, 1}});
            m_scene.forces.push_back({"", FormulaLaw{.body = name, .fx = "-2*sign(vx)", .dissipates = true}});
            before = name;
        }
    }
    const char* heldByTypedFriction() {
        addRubbingSprings(0.01);
        return "springs that typed friction holds";
    }

    const char* pushedRow() {
        addRow();
        m_scene.forces.push_back({"", Push{.body = "b1", .ramp = {rowLimit() / m_chance.between(1, 3), 0}}});
        return "a row that gives way";
    }
    const char* slidingRow() {
        m_wood.velocity = {m_chance.between(1, 5), 0};
        addRow();
        return "a row that slides to rest";
    }
    const char* dominoes() {
        addGround();
        for (int i = 0; i < m_count; ++i) {
            addBlock({0.6 * i, 0.5}, {0.15, 1});
        }
        m_scene.bodies[1].spin = -2 * std::sqrt(g / m_size);
        return "dominoes";
    }
    void drop(bool round) {
        const int across = 1 + static_cast<int>(std::sqrt(m_count));
        m_wood.restitution = m_chance.below(2) == 0 ? 0 : m_chance.between(0, 0.7);
        addBin(across);
        for (int i = 0; i < m_count; ++i) {
            const int row = i / across;
            const Vec2 place = 1.5 * Vec2{i % across - (across - 1) / 2.0, row + 1.0} + m_chance.vector(0.04);
            (round ? addBall(place) : addBlock(place)).angle = m_chance.between(0, 1);
        }
    }
    const char* pouredDiscs() {
        drop(true);
        return "discs poured into a bin";
    }
    const char* droppedBoxes() {
        drop(false);
        return "boxes dropped into a bin";
    }
    const char* cradle() {
        m_wood.restitution = m_chance.below(2) == 0 ? 1 : 0.95;
        for (int i = 0; i < m_count; ++i) {
            const Vec2 pivot{double(i), 6};
            tie(JointType::Rod, addBall(pivot + rotated({0, -6}, i == 0 ? -0.6 : 0)), m_size * pivot);
        }
        return "a cradle";
    }
    const char* swingingChain() {
        m_wood.collides = false;
        addChain(JointType::Rod, rotated({0, -2}, m_chance.between(0.2, 1.2)), {});
        return "a swinging chain";
    }
    const char* struckTower() {
        m_wood.restitution = m_chance.below(2) == 0 ? 0 : 0.3;
        m_count = std::min(m_count, 29);
        m_count % 3 == 0 ? wall() : tower();
        addBall({-4, 1}).velocity = {8 * std::sqrt(g * m_size), 0};
        return "a ball thrown at a stack";
    }
    const char* corks() {
        for (int i = 0; i < m_count; ++i) {
            const std::string name = add(point(next(), {double(i), m_chance.between(0.1, 1)})).name;
            m_scene.forces.push_back({"", FormulaLaw{.body = name, .fy = "if(y < 0, 20 - 6*vy, 0)"}});
        }
        return "corks in typed water";
    }
    const char* rubbingSprings() {
        addRubbingSprings(0.3);
        return "springs with typed friction";
    }
    const char* billiards() {
        m_scene = gas(m_count, m_chance.between(0.5, 4), {"automatic", 0.02});
        m_scene.duration = 4;
        for (Body& body : m_scene.bodies) {
            body.restitution = m_count % 2 == 0 ? 1 : 0.9;
            body.sticky = m_count % 5 == 0 && !body.fixed;
        }
        return "pucks on a table";
    }
    const char* race() {
        const double slope = m_chance.between(0.1, 0.7);
        addGround(slope);
        for (int i = 0; i < m_count; ++i) {
            const Vec2 place = rotated({3.0 * i, 0.5}, slope);
            (m_chance.below(2) == 0 ? addBall(place) : addBlock(place)).angle = slope;
        }
        return "blocks and wheels on a slope";
    }
    const char* fallingChain() {
        addGround();
        addChain(JointType::Rope, {m_count % 2 == 0 ? 0 : 0.3, 2}, {0, 0.6});
        m_scene.joints.erase(m_scene.joints.begin());
        return "a chain that falls on the ground";
    }

    unsigned m_seed;
    Chance m_chance;
    int m_count;
    double m_size;
    Body m_wood;
    Scene m_scene;
};

} // namespace impetus::test
