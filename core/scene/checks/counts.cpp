#include "core/scene/checks/counts.h"

#include "core/scene/schema/revisions.h"
#include "core/scene/schema/wording.h"

#include <algorithm>

namespace impetus::scene {
namespace {

struct PartLimit {
    Part part;
    std::size_t most;
    Phrase refusal;
};

constexpr std::array<PartLimit, 11> partLimits{
    {{Part::Lane, limits::lanes, Phrase("The scene has {number} lanes, but the limit is {most}.")},
     {Part::Body, limits::bodies, Phrase("The scene has {number} bodies, but the limit is {most}.")},
     {Part::Unknown, limits::unknowns, Phrase("The scene has {number} unknowns, but the limit is {most}.")},
     {Part::Force, limits::items, Phrase("The scene has {number} forces, but the limit is {most}.")},
     {Part::Joint, limits::items, Phrase("The scene has {number} joints, but the limit is {most}.")},
     {Part::Input, limits::items, Phrase("The scene has {number} inputs, but the limit is {most}.")},
     {Part::Slider, limits::sliders, Phrase("The scene has {number} sliders, but the limit is {most}.")},
     {Part::Readout, limits::readouts, Phrase("The scene has {number} readouts, but the limit is {most}.")},
     {Part::Task, limits::tasks, Phrase("The scene has {number} tasks, but the limit is {most}.")},
     {Part::Parameter, limits::parameters, Phrase("The scene has {number} parameters, but the limit is {most}.")},
     {Part::Chart, limits::charts, Phrase("The scene has {number} charts, but the limit is {most}.")}}};

template <class Law>
std::size_t countOfLaw(const Scene& scene) {
    return std::ranges::count_if(scene.forces,
                                 [](const SceneForce& force) { return std::holds_alternative<Law>(force.law); });
}

} // namespace

void checkCount(Part part, std::size_t count) {
    const PartLimit& limit = *std::ranges::find(partLimits, part, &PartLimit::part);
    requireAtMost(std::string(keyOf(part)), count, limit.most, limit.refusal);
    refuseIf(count == 0 && part == Part::Lane, "lanes",
             say("The scene has no lanes, but must have 1 to {most}.", limit.most));
}

void checkChangeCount(const Scene& scene, std::size_t count) {
    const std::size_t items = 1 + scene.bodies.size() + scene.forces.size() + scene.joints.size() + scene.inputs.size();
    if (const std::size_t most = std::min(limits::changes, limits::changedItems / items); count > most) {
        throw Refused("inputs",
                      say("The scene passes the limit of {most} set inputs and cuts for one of its size.", most));
    }
}

void checkCounts(const Scene& scene) {
    for (const PartLimit& limit : partLimits) {
        checkCount(limit.part, countOf(scene, limit.part));
    }
    requireAtMost("forces", countOfLaw<FormulaLaw>(scene), limits::formulaForces,
                  Phrase("The number of formula forces is {number}, but must be at most {most}."));
    const auto isOneSided = [](const SceneForce& force) {
        const auto* spring = std::get_if<Spring>(&force.law);
        return spring != nullptr && spring->acts != Spring::Acts::Both;
    };
    requireAtMost("forces", std::ranges::count_if(scene.forces, isOneSided), limits::oneSidedSprings,
                  Phrase("The number of springs that only push or pull is {number}, but must be at most {most}."));
    requireAtMost("forces", countOfLaw<Fluid>(scene) * std::max<std::size_t>(countOfLaw<Uniform>(scene), 1),
                  limits::upthrusts,
                  Phrase("The number of fluids times that of uniform forces is {number}, but must be at most {most}."));
    checkChangeCount(scene, changesInOrder(scene).size());
}

} // namespace impetus::scene
