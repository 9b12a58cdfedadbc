#include "core/scene/schema/binding.h"
#include "core/scene/schema/key_lists.h"

namespace impetus::scene {
namespace {

constexpr std::array roles{Phrase("none"), Phrase("position"), Phrase("velocity")};

void chooseRole(SceneUnknown& unknown, std::size_t position) {
    unknown.part = static_cast<SceneUnknown::Role>(position);
}

} // namespace

// clang-format off
std::vector<Parameter> unknownKeys() {
    using binding::member;
    return {
        member<&SceneUnknown::name>({.key = "name", .label = Phrase("Name"), .help = Phrase("What formulas call it"), .presence = required}),
        member<&SceneUnknown::start>({.key = "start", .label = Phrase("Start"), .help = Phrase("Its value at t = 0"), .presence = required}),
        member<&SceneUnknown::rate>({.key = "rate", .label = Phrase("Rate"),
            .help = Phrase("Its derivative: a formula of t, the parameters and the unknowns"), .kind = Kind::Formula, .presence = required}),
        binding::choice<roles, chooseRole, &SceneUnknown::part>({.key = "part", .label = Phrase("Part"),
            .help = Phrase("A splitting method, such as Verlet, kicks the velocities and drifts the positions")}),
        member<&SceneUnknown::unit>({.key = "unit", .label = Phrase("Unit"), .help = Phrase("Written after its values")}),
        member<&SceneUnknown::label>({.key = "label", .label = Phrase("Label"), .help = Phrase("Names it on the stage and on charts")}),
        member<&SceneUnknown::exact>({.key = "exact", .label = Phrase("Exact"),
            .help = Phrase("Its solution as a formula of t, if you know it. A linear equation needs none."), .kind = Kind::Formula}),
    };
}
// clang-format on

} // namespace impetus::scene
