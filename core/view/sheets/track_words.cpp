#include "core/view/sheets/track_words.h"

#include "core/scene/tracks/curve.h"
#include "core/view/drawing/numbers.h"

#include <cmath>
#include <numbers>

namespace impetus::view {
namespace {

/// A stretch of one curvature.
struct Piece {
    double curvature = 0;
    double length = 0;
    Vec2 tangent;
};

/// Empty unless a few of them make up the whole curve.
std::vector<Piece> piecesOf(const TrackCurve& curve) {
    constexpr int samples = 2000;
    constexpr std::size_t most = 5;
    const auto [from, to] = std::pair(curve.knots().front().s, curve.knots().back().s);
    const double whole = curve.knots().back().arc;
    std::vector<Piece> pieces;
    for (int i = 0; i < samples && pieces.size() <= most; ++i) {
        const CurvePoint point = curve.at(std::lerp(from, to, (i + 0.5) / samples));
        const double curvature = FactList::cleaned(point.curvature, 1 / whole);
        if (pieces.empty() || std::abs(curvature - pieces.back().curvature) > 1e-6 * std::abs(curvature) ||
            (curvature == 0 && length(point.tangent - pieces.back().tangent) > 1e-6)) {
            pieces.push_back({curvature, 0, point.tangent});
        }
        pieces.back().length += point.speed * std::abs(to - from) / samples;
    }
    return pieces.size() <= most ? pieces : std::vector<Piece>();
}

std::string wordsOf(const Piece& piece, const FactList& list) {
    if (piece.curvature == 0) {
        const double slope = FactList::cleaned(std::atan2(std::abs(piece.tangent.y), std::abs(piece.tangent.x)), 1);
        return slope == 0 ? say("a level stretch") : say("a straight slope of {angle}", list.degrees(slope));
    }
    const bool isLoop = piece.length * std::abs(piece.curvature) > 1.99 * std::numbers::pi;
    return say(isLoop ? Phrase("a circular loop of radius {radius}") : Phrase("a circular arc of radius {radius}"),
               list.amount(1 / std::abs(piece.curvature), "m"));
}

} // namespace

std::string trackWords(const FactList& list, const Body& track) {
    std::string words;
    for (const Piece& piece : piecesOf(TrackCurve(track))) {
        words = words.empty() ? wordsOf(piece, list) : say("{first}, then {next}", words, wordsOf(piece, list));
    }
    const TrackShape& shape = track.shape.track;
    return !words.empty() ? words
                          : say("$x$ = {x}, $y$ = {y}, for $s$ from {start} to {end}", mathsOf(shape.x),
                                mathsOf(shape.y), list.amount(shape.from), list.amount(shape.to));
}

} // namespace impetus::view
