#pragma once

#include "core/analysis/runs/encounters.h"
#include "core/edit/items.h"
#include "core/view/drawing/numbers.h"

#include <vector>

namespace impetus::view {

/// Nobody works out more bodies than this by hand, one by one.
inline constexpr std::size_t fewBodies = 12;

/// Whether a textbook would call it so, beside the other bodies that move.
bool isMassless(const Scene& scene, const Body& body);

/// One thing about one lane's start, in a teacher's words. It may be derived: a slope is no key of a scene.
struct LaneFact {
    std::string quantity;
    /// A body, force or joint. A pair of bodies has a line break between their names.
    std::string owner;
    std::string value;
    /// If not, as for a spin of zero, it is given only beside those of its quantity that do.
    bool matters = true;
    std::string law;
    /// How many owners a reader might take it to be about.
    std::size_t candidates = 0;
};

/// One lane's facts as they are gathered, and the words for their values.
class FactList {
public:
    FactList(const Scene& whole, std::size_t lane, const Encounters& met, int digits);

    void add(const std::string& quantity, const std::string& owner, const std::string& value, bool matters = true,
             const std::string& law = {});
    void addOf(const std::string& quantity, const Body& body, const std::string& value, bool matters = true);

    std::string amount(double value, const std::string& unit = {}) const;
    std::string degrees(double angle) const;
    std::string turning(double value, const std::string& unit) const;
    /// By its parts or by size and angle: whichever is in rounder numbers, as that is how it was meant.
    std::string directed(Vec2 v, const std::string& unit) const;
    /// What is left of a difference of two lengths or angles may be round-off alone.
    static double cleaned(double value, double scale) { return std::abs(value) < 1e-7 * scale ? 0 : value; }

    std::string ownerOf(Item item, Phrase kind) const;
    static std::string ownerOf(const Body& body);

    /// With the lane's own settings.
    const Scene scene;
    const Encounters& encounters;
    std::vector<const Body*> moving;
    /// What its forces have turned out to be.
    bool hasWeight = false;
    bool gravitates = false;
    bool hasSprings = false;
    std::vector<LaneFact> facts;

private:
    int m_digits;
};

} // namespace impetus::view
