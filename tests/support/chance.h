#pragma once

#include <impetus/vec2.h>

#include <random>

namespace impetus::test {

/// Seeded numbers that are the same with every standard library.
class Chance {
public:
    explicit Chance(unsigned seed) : m_engine(seed) {}

    double between(double low, double high) { return low + (high - low) * static_cast<double>(m_engine()) / 0x1p32; }
    Vec2 vector(double size) { return {between(-size, size), between(-size, size)}; }
    int below(int count) { return static_cast<int>(m_engine() % static_cast<unsigned>(count)); }

private:
    std::mt19937 m_engine;
};

} // namespace impetus::test
