#include "core/scene/schema/scope.h"

#include "core/base/formula/graph.h"
#include "core/base/formula/printer.h"
#include "core/base/text/words.h"
#include "core/scene/schema/key_formulas.h"
#include "core/scene/schema/moving_frame.h"

#include <algorithm>
#include <utility>

namespace impetus::scene {
namespace {

std::optional<Item> itemInFormulas(const Scene& scene, const std::string& name) {
    if (const std::optional<Item> named = findItem(scene, name)) {
        return named;
    }
    for (const Item item : itemsOf(scene, {Part::Force, Part::Joint})) {
        if (nameInFormulas(scene, item) == name) {
            return item;
        }
    }
    return std::nullopt;
}

/// An equation has no energies, and bodies have no invariant.
bool appliesTo(const Scene& scene, const Quantity& quantity) {
    return quantity.id == "invariant_error" ? !scene.invariant.empty()
                                            : !scene.isEquation() || quantity.id == "t" || quantity.id == "dt";
}

/// What the parts of a name before its last one stand for.
std::optional<std::pair<Quantity::Owner, Subject>> ownerIn(const Scene& scene, const std::vector<std::string>& name) {
    if (name.size() == 1) {
        return {{Quantity::OfScene, {}}};
    }
    const std::optional<Item> first = name.size() <= 3 ? itemInFormulas(scene, name[0]) : std::nullopt;
    if (!first || first->part != Part::Body) {
        const bool isLink = first && name.size() == 2 && twoEndsOf(scene, *first) != nullptr;
        return isLink ? std::optional(std::pair(Quantity::OfLink, Subject{.item = *first})) : std::nullopt;
    }
    const int body = static_cast<int>(first->index);
    if (name.size() == 2) {
        return {{Quantity::OfBody, {body}}};
    }
    std::optional<Item> source = itemInFormulas(scene, name[1]);
    // A wire acts on its bead through their joint.
    for (std::size_t i = 0; source && source->part == Part::Body && i < scene.joints.size(); ++i) {
        if (const Joint& joint = scene.joints[i]; joint.type == JointType::Bead &&
                                                  joint.ends.a == scene.bodies[body].name &&
                                                  joint.ends.b == scene.bodies[source->index].name) {
            source = Item{Part::Joint, i};
        }
    }
    return source ? std::optional(std::pair(Quantity::OfForceOnBody, Subject{body, *source})) : std::nullopt;
}

} // namespace

Scope::Scope(const Scene& scene, Use use, const std::string& body) : m_scene(scene), m_use(use), m_body(body) {
    term("t");
}

Term Scope::add(std::string_view text) {
    return add(text, parseFormula(text));
}

Term Scope::add(std::string_view text, const Expression& part) {
    return graph.add(part, [&](const Expression& name) { return termOfName(text, name); });
}

Term Scope::term(std::string_view id, int body) {
    return term({findQuantity(body < 0 ? Quantity::OfScene : Quantity::OfBody, id), {body}});
}

Term Scope::distanceBetween(const Ends& ends) {
    const auto placeOf = [&](const std::string& name, Vec2 anchor) -> std::array<Term, 2> {
        if (name.empty()) {
            return {graph.constant(anchor.x), graph.constant(anchor.y)};
        }
        const int body = static_cast<int>(findItem(scene(), name).value().index);
        const Term cos = applied(Operation::Cos, term("angle", body));
        const Term sin = applied(Operation::Sin, term("angle", body));
        return {term("x", body) + anchor.x * cos - anchor.y * sin, term("y", body) + anchor.x * sin + anchor.y * cos};
    };
    const std::array<Term, 2> a = placeOf(ends.a, ends.anchorA);
    const std::array<Term, 2> b = placeOf(ends.b, ends.anchorB);
    return applied(Operation::Hypot, a[0] - b[0], a[1] - b[1]);
}

Term Scope::rateOf(Term of) {
    const auto rateOfInput = [this](int input) {
        if (input <= time) {
            return graph.constant(input == time ? 1 : 0);
        }
        const Reading reading = m_readings[input];
        return reading.coordinate() < 3 ? term(coordinateIds[3 + reading.coordinate()], reading.subject.body)
                                        : graph.constant(0);
    };
    return ratesOf({&of, 1}, rateOfInput).front();
}

Term Scope::term(const Reading& reading) {
    if (!m_frame.empty()) {
        const std::string frame = std::exchange(m_frame, {});
        const std::optional<Term> seen = seenFrom(frame, *this, reading);
        m_frame = frame;
        if (seen) {
            return *seen;
        }
    }
    if (reading.quantity->define != nullptr) {
        return reading.quantity->define(*this, reading.subject);
    }
    constexpr std::size_t mostSpeltOut = 40;
    if (m_use == OfCrossing && reading.quantity == findQuantity(Quantity::OfScene, "kinetic") &&
        m_scene.bodies.size() <= mostSpeltOut) {
        Term sum = graph.constant(0);
        for (int body = 0; body < std::ssize(m_scene.bodies); ++body) {
            sum = m_scene.bodies[body].fixed ? sum : sum + term("kinetic", body);
        }
        return sum;
    }
    const auto input = static_cast<int>(std::ranges::find(m_readings, reading) - m_readings.begin());
    if (input == std::ssize(m_readings)) {
        m_readings.push_back(reading);
    }
    return graph.input(input);
}

Term Scope::termOfName(std::string_view text, const Expression& name) {
    std::vector<std::string> parts = name.name;
    if (!m_body.empty() && parts.size() == 1 && std::ranges::count(ownBodyNames, parts[0]) > 0) {
        parts.insert(parts.begin(), m_body);
    }
    if (const std::optional<Reading> reading = findReading(m_scene, parts)) {
        return termOfReading(text, name, *reading);
    }
    const std::optional<Target> key = keyNamed(m_scene, parts);
    if (!key) {
        refuseUnknown(text, name);
    }
    const std::optional<double> value = numberIn(effectiveValue(m_scene, key->item, *key->parameter), key->component);
    if (!value) {
        throw FormulaError(text, name.place, say("{name} has no value. Give it one first.", dottedName(parts)));
    }
    return graph.constant(*value);
}

Term Scope::termOfReading(std::string_view text, const Expression& name, const Reading& reading) {
    const Term found = term(reading);
    const int coordinates = m_use == OfPotential ? 3 : 6;
    const auto isBarred = [&](const Reading& used) {
        return m_use == OfRate ? used.quantity->owner != Quantity::OfUnknown
                               : used.coordinate() < 0 || used.coordinate() >= coordinates;
    };
    if (m_use < OfReading && std::any_of(m_readings.begin() + time + 1, m_readings.end(), isBarred)) {
        const Phrase cause =
            m_use == OfPotential  ? Phrase("A potential can depend on the time and on places, but not on {name}.")
            : m_use == OfRate     ? Phrase("This can depend on the time and the unknowns, but not on {name}.")
            : m_use == OfSolution ? Phrase("A solution is a formula of t and the parameters, and cannot use {name}.")
                                  : Phrase("A force can depend on the time, places and velocities, but not on {name}.");
        throw FormulaError(text, name.place, say(cause, dottedName(name.name)));
    }
    return found;
}

void Scope::refuseUnknown(std::string_view text, const Expression& name) const {
    const auto owner = ownerIn(m_scene, name.name);
    const bool isBare = name.name.size() == 1;
    std::vector<std::string_view> others(ownBodyNames.begin(),
                                         isBare && !m_body.empty() ? ownBodyNames.end() : ownBodyNames.begin());
    if (isBare) {
        std::ranges::copy(namesOf(m_scene, Part::Unknown), std::back_inserter(others));
    }
    for (const Quantity& quantity : quantities()) {
        if (owner && quantity.owner == owner->first && (!isBare || m_use == OfReading) &&
            appliesTo(m_scene, quantity)) {
            others.push_back(quantity.id);
        }
    }
    const auto mover = std::ranges::find(m_scene.bodies, false, &Body::fixed);
    const std::string& word = name.name.back();
    if (isBare && mover != m_scene.bodies.end() &&
        (word == "mass" || findQuantity(Quantity::OfBody, word) != nullptr)) {
        throw FormulaError(text, name.place,
                           say("Say whose {name} it is, as in {example}.", word, dottedName({mover->name, word})));
    }
    if (isBare && findItem(m_scene, word) && word.size() > 2) {
        throw FormulaError(text, name.place, say("Say which number of {name} is meant, after a dot.", inQuotes(word)));
    }
    refuseName(m_scene, text, name, std::move(others));
}

std::string nameInFormulas(const Scene& scene, Item item) {
    if (const std::string_view name = nameOf(scene, item); !name.empty()) {
        return std::string(name);
    }
    return std::get<std::string>(findParameter(scene, item, "type")->get(scene, item.index)) + ' ' +
           std::to_string(item.index + 1);
}

std::optional<Reading> findReading(const Scene& scene, const std::vector<std::string>& name) {
    if (const std::optional<Item> unknown =
            scene.isEquation() && name.size() == 1 ? findItem(scene, name[0]) : std::nullopt) {
        return Reading{findQuantity(Quantity::OfUnknown, ""), {.item = *unknown}};
    }
    const auto owner = ownerIn(scene, name);
    const Quantity* quantity = owner ? findQuantity(owner->first, name.back()) : nullptr;
    return quantity != nullptr && appliesTo(scene, *quantity) ? std::optional(Reading{quantity, owner->second})
                                                              : std::nullopt;
}

std::string formulaOf(const Scene& scene, const Reading& reading) {
    std::vector<std::string> parts;
    if (reading.subject.body >= 0) {
        parts.push_back(scene.bodies[reading.subject.body].name);
    }
    if (reading.subject.item != Item()) {
        parts.push_back(nameInFormulas(scene, reading.subject.item));
    }
    if (reading.quantity->owner != Quantity::OfUnknown) {
        parts.emplace_back(reading.quantity->id);
    }
    return dottedName(parts);
}

std::string formulaOf(const Scene& scene, int body, std::string_view id) {
    return dottedName({scene.bodies[body].name, std::string(id)});
}

Reading readingIn(const Scene& scene, std::string_view formula) {
    const Expression whole = parseFormula(formula);
    return whole.operation == Operation::Name ? findReading(scene, whole.name).value_or(Reading()) : Reading();
}

} // namespace impetus::scene
