#include "core/scene/types/traits.h"

#include <utility>

namespace impetus::scene {
namespace {

struct ForceFacts {
    ForceTraits traits;
    const Ends* ends = nullptr;
    const std::string* body = nullptr;
};

// clang-format off
struct FactsOfLaw {
    using enum ForceTraits::Scope;
    ForceFacts operator()(const Uniform& /*law*/) const       { return {{ForceKind::Weight, EachBody, false}}; }
    ForceFacts operator()(const LinearDrag& /*law*/) const    { return {{ForceKind::Drag, EachBody, true}}; }
    ForceFacts operator()(const QuadraticDrag& /*law*/) const { return {{ForceKind::Drag, EachBody, true}}; }
    ForceFacts operator()(const Gravitation& /*law*/) const   { return {{ForceKind::Gravitation, EachPair, true}}; }
    ForceFacts operator()(const Fluid& /*law*/) const         { return {{ForceKind::Drag, EachBody, true}}; }
    ForceFacts operator()(const Spring& law) const { return {{ForceKind::Spring, NamedBodies, true, true}, &law.ends};
    }
    ForceFacts operator()(const TorsionSpring& law) const {
        return {{ForceKind::Spring, NamedBodies, true}, &law.ends};
    }
    ForceFacts operator()(const Push& law) const { return {{ForceKind::Push, NamedBodies, false}, nullptr, &law.body}; }
    ForceFacts operator()(const FormulaLaw& law) const {
        const ForceKind kind = law.dissipates ? ForceKind::Drag : ForceKind::Push;
        return {{kind, NamedBodies, true}, nullptr, law.body.empty() ? nullptr : &law.body};
    }
};
// clang-format on

} // namespace

ForceTraits traitsOf(const ForceLaw& law) {
    return std::visit(FactsOfLaw(), law).traits;
}

const Ends* endsOf(const ForceLaw& law) {
    return std::visit(FactsOfLaw(), law).ends;
}

Ends* endsOf(ForceLaw& law) {
    return const_cast<Ends*>(endsOf(std::as_const(law)));
}

std::string* bodyOf(ForceLaw& law) {
    return const_cast<std::string*>(std::visit(FactsOfLaw(), law).body);
}

ShapeTraits traitsOf(ShapeType type) {
    switch (type) {
    case ShapeType::Point:
        return {.hasExtent = false, .isRound = false};
    case ShapeType::Disc:
        return {.hasExtent = true, .isRound = true};
    case ShapeType::Plane:
    case ShapeType::Track:
        return {.hasExtent = true, .isRound = false, .isSurface = true};
    case ShapeType::Box:
    case ShapeType::Polygon:
        break;
    }
    return {.hasExtent = true, .isRound = false};
}

JointTraits traitsOf(JointType type) {
    switch (type) {
    case JointType::Rod:
        return {.hasTwoAnchors = true, .fitsTree = true};
    case JointType::Pin:
        return {.takesMotor = true, .fitsTree = true};
    case JointType::Slot:
        return {.hasAxis = true, .takesMotor = true, .fitsTree = true};
    case JointType::Rope:
        return {.hasTwoAnchors = true, .isFlexible = true};
    case JointType::Weld:
        return {.hasAnchor = false, .fitsTree = true};
    case JointType::Bead:
        break;
    }
    return {.hasAnchor = false, .followsTrack = true};
}

} // namespace impetus::scene
