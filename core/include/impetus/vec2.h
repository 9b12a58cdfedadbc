#pragma once

#include <cmath>

namespace impetus {

/// A vector in the plane: y up, counter-clockwise positive.
struct Vec2 {
    double x = 0;
    double y = 0;

    bool operator==(const Vec2&) const = default;
    constexpr Vec2 operator-() const { return {-x, -y}; }
    constexpr Vec2 operator+(Vec2 other) const { return {x + other.x, y + other.y}; }
    constexpr Vec2 operator-(Vec2 other) const { return {x - other.x, y - other.y}; }
    constexpr Vec2 operator*(double factor) const { return {x * factor, y * factor}; }
    constexpr Vec2 operator/(double divisor) const { return {x / divisor, y / divisor}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
};

constexpr Vec2 operator*(double factor, Vec2 v) {
    return v * factor;
}
constexpr double dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}
constexpr double cross(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// v turned a quarter turn counter-clockwise.
constexpr Vec2 perp(Vec2 v) {
    return {-v.y, v.x};
}

/// Quick, but the square underflows below 1e-154: use std::hypot for a decaying speed.
inline double length(Vec2 v) {
    return std::sqrt(dot(v, v));
}

inline Vec2 rotated(Vec2 v, double angle) {
    return std::cos(angle) * v + std::sin(angle) * perp(v);
}

} // namespace impetus
