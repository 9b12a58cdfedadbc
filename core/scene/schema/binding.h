#pragma once

#include "core/scene/schema/parameters.h"

#include <algorithm>
#include <array>
#include <type_traits>

// Makes a Parameter's kind, getter and setter from the member that holds its value.
namespace impetus::scene::binding {

/// The Owner within the item at this index, or null if that is a force or an input of another type.
template <class Owner, class AnyScene>
auto* ownerIn(AnyScene& scene, std::size_t index) {
    if constexpr (std::is_same_v<Owner, Scene>) {
        return &scene;
    } else if constexpr (std::is_same_v<Owner, View>) {
        return &scene.view;
    } else if constexpr (std::is_same_v<Owner, Lane>) {
        return &scene.lanes[index];
    } else if constexpr (std::is_same_v<Owner, Body>) {
        return &scene.bodies[index];
    } else if constexpr (std::is_same_v<Owner, SceneForce>) {
        return &scene.forces[index];
    } else if constexpr (std::is_same_v<Owner, Joint>) {
        return &scene.joints[index];
    } else if constexpr (std::is_same_v<Owner, Input>) {
        return &scene.inputs[index];
    } else if constexpr (std::is_same_v<Owner, Slider>) {
        return &scene.sliders[index];
    } else if constexpr (std::is_same_v<Owner, Readout>) {
        return &scene.readouts[index];
    } else if constexpr (std::is_same_v<Owner, Task>) {
        return &scene.tasks[index];
    } else if constexpr (std::is_same_v<Owner, SceneUnknown>) {
        return &scene.unknowns[index];
    } else if constexpr (std::is_same_v<Owner, SceneParameter>) {
        return &scene.parameters[index];
    } else if constexpr (std::is_same_v<Owner, Chart>) {
        return &scene.view.charts[index];
    } else if constexpr (std::is_same_v<Owner, FigureStyle>) {
        return &scene.view.figure;
    } else if constexpr (std::is_constructible_v<ForceLaw, Owner>) {
        return std::get_if<Owner>(&scene.forces[index].law);
    } else {
        return std::get_if<Owner>(&scene.inputs[index].action);
    }
}

template <class Owner, class Member>
Owner ownerOf(Member Owner::*);

/// Follows a chain of members, such as &Body::shape, &Shape::radius.
template <auto first, auto... rest, class AnyScene>
auto& memberIn(AnyScene& scene, std::size_t index) {
    return ((ownerIn<decltype(ownerOf(first))>(scene, index)->*first).*....*rest);
}

template <auto first, auto... rest>
Parameter member(Parameter parameter) {
    using Owner = decltype(ownerOf(first));
    using Type = std::remove_cvref_t<decltype(memberIn<first, rest...>(std::declval<Scene&>(), 0))>;
    if constexpr (std::is_same_v<Type, std::optional<double>>) {
        parameter.presence = Presence::Optional;
        parameter.get = [](const Scene& scene, std::size_t index) {
            const Type& number = memberIn<first, rest...>(scene, index);
            return number ? Value(*number) : Value();
        };
        parameter.set = [](Scene& scene, std::size_t index, const Value& value) {
            const double* number = std::get_if<double>(&value);
            memberIn<first, rest...>(scene, index) = number ? Type(*number) : Type();
        };
    } else {
        parameter.get = [](const Scene& scene, std::size_t index) {
            return Value(memberIn<first, rest...>(scene, index));
        };
        parameter.set = [](Scene& scene, std::size_t index, const Value& value) {
            const Type* given = std::get_if<Type>(&value);
            memberIn<first, rest...>(scene, index) = given ? *given : Type();
        };
    }

    if constexpr (std::is_same_v<Type, Vec2>) {
        parameter.kind = Kind::Vector;
    } else if constexpr (std::is_same_v<Type, bool>) {
        parameter.kind = Kind::Flag;
    } else if constexpr (std::is_same_v<Type, std::vector<Vec2>>) {
        parameter.kind = Kind::Points;
    } else if (std::is_same_v<Type, std::string> && parameter.kind == Kind::Number) {
        parameter.kind = Kind::Text;
    }

    if (!parameter.applies) {
        parameter.applies = [](const Scene& scene, std::size_t index) {
            return ownerIn<Owner>(scene, index) != nullptr;
        };
    }
    return parameter;
}

template <class Enum>
std::size_t positionOf(Enum value) {
    return static_cast<std::size_t>(value);
}

template <class... Types>
std::size_t positionOf(const std::variant<Types...>& value) {
    return value.index();
}

template <class... Types>
void chooseType(std::variant<Types...>& value, std::size_t position) {
    value = std::array<std::variant<Types...>, sizeof...(Types)>{Types{}...}.at(position);
}

/// A choice's English word is its id.
inline std::vector<std::string_view> idsOf(std::span<const Phrase> words) {
    std::vector<std::string_view> ids(words.size());
    std::ranges::transform(words, ids.begin(), &Phrase::english);
    return ids;
}

/// A choice among `names`, which are in the order of the member's enumerators or alternatives.
/// `choose` gets the owner and the position of a new choice.
template <const auto& names, auto choose, auto first, auto... rest>
Parameter choice(Parameter parameter) {
    parameter.kind = Kind::Choice;
    parameter.choices = idsOf(names);
    parameter.get = [](const Scene& scene, std::size_t index) {
        return Value(std::string(names.at(positionOf(memberIn<first, rest...>(scene, index))).english()));
    };
    parameter.set = [](Scene& scene, std::size_t index, const Value& value) {
        const auto position = static_cast<std::size_t>(
            std::ranges::find(names, std::get<std::string>(value), &Phrase::english) - names.begin());
        if (position < names.size() && position != positionOf(memberIn<first, rest...>(scene, index))) {
            choose(*ownerIn<decltype(ownerOf(first))>(scene, index), position);
        }
    };
    return parameter;
}

} // namespace impetus::scene::binding
