#include "ui/export/lane_facts.h"

#include "core/analysis/event_words.h"
#include "core/edit/footing.h"
#include "core/edit/hit_test.h"
#include "core/edit/inputs.h"
#include "core/edit/links.h"
#include "core/integrators/catalogue.h"
#include "core/scene/geometry.h"
#include "core/scene/traits.h"
#include "core/schema/paths.h"
#include "core/schema/phrases.h"
#include "ui/charts/axis_scale.h"
#include "ui/theme/plain_text.h"

#include <QCoreApplication>
#include <QtMath>

#include <algorithm>
#include <map>
#include <set>

namespace impetus {
namespace {

/// Nobody works out more bodies than this by hand, one by one.
constexpr std::size_t fewBodies = 12;

QString capitalised(const QString& name) {
    return name.left(1).toUpper() + name.mid(1);
}

class FactFinder {
    Q_DECLARE_TR_FUNCTIONS(FactFinder)

public:
    FactFinder(const Scene& scene, std::size_t lane, const Encounters& encounters, int digits)
        : m_scene(applyLaneSettings(scene, lane)), m_lane(scene.lanes[lane]), m_encounters(encounters),
          m_digits(digits) {
        for (const Body& body : m_scene.bodies) {
            if (!body.fixed) {
                m_moving.push_back(&body);
            }
        }
        for (const Joint& joint : m_scene.joints) {
            m_jointed.insert({joint.ends.a, joint.ends.b});
        }
    }

    std::vector<LaneFact> find() {
        addMethod();
        for (std::size_t i = 0; i < m_scene.forces.size(); ++i) {
            if (everActs(m_scene.forces[i])) {
                const QString name = ownerOf({Part::Force, i}, tr("force"));
                std::visit([&](const auto& law) { addLaw(name, law); }, m_scene.forces[i].law);
                if (!m_scene.forces[i].enabled) {
                    add(capitalised(name), {}, tr("off at the start"));
                }
            }
        }
        addPlaces();
        addMaterials();
        addJoints();
        addBodies();
        addInputs();
        return std::move(m_facts);
    }

private:
    void add(const QString& quantity, const QString& owner, const QString& value, bool matters = true,
             const QString& law = {}) {
        m_facts.push_back({quantity, owner, value, matters, law});
    }

    QString amount(double value, const QString& unit = {}) const {
        return (readableNumber(value, m_digits) + ' ' + unit).trimmed();
    }
    /// What is left of a difference of two lengths or angles may be round-off alone.
    static double cleaned(double value, double scale) { return std::abs(value) < 1e-7 * scale ? 0 : value; }
    QString degrees(double angle) const { return amount(qRadiansToDegrees(cleaned(angle, 1))) + u'°'; }

    QString turning(double value, const QString& unit) const {
        return value == 0
                   ? tr("none")
                   : (value > 0 ? tr("%1 anticlockwise") : tr("%1 clockwise")).arg(amount(std::abs(value), unit));
    }

    /// By its parts or by size and angle: whichever is in rounder numbers, as that is how it was meant.
    QString directed(Vec2 v, const QString& unit) const {
        const QString across = (v.x > 0 ? tr("%1 right") : tr("%1 left")).arg(amount(std::abs(v.x), unit));
        const QString upright = (v.y > 0 ? tr("%1 up") : tr("%1 down")).arg(amount(std::abs(v.y), unit));
        if (v.x == 0 || v.y == 0) {
            return v == Vec2() ? amount(0) : v.y == 0 ? across : upright;
        }
        const double angle = qRadiansToDegrees(std::atan2(std::abs(v.y), std::abs(v.x)));
        const auto digitsOf = [](double a, double b) { return (readableNumber(a) + readableNumber(b)).size(); };
        if (digitsOf(std::abs(v.x), std::abs(v.y)) <= digitsOf(length(v), angle)) {
            return across + ", " + upright;
        }
        return (v.y > 0 ? tr("%1 %2, %3° above level") : tr("%1 %2, %3° below level"))
            .arg(amount(length(v), unit), v.x > 0 ? tr("right") : tr("left"), amount(angle));
    }

    QString ownerOf(Item item, const QString& kind) const {
        const QString name = fromUtf8(nameOf(m_scene, item)).simplified();
        const Ends* ends = endsOf(m_scene, item);
        return name.isEmpty() ? QStringLiteral("%1 %2")
                                    .arg(ends != nullptr && item.part == Part::Force ? tr("spring") : kind)
                                    .arg(item.index + 1)
                              : name;
    }

    static QString ownerOf(const Body& body) { return fromUtf8(shownName(body)).simplified(); }

    bool everActs(const SceneForce& force) const {
        return force.enabled || std::ranges::any_of(m_scene.inputs, [&](const Input& input) {
                   return std::holds_alternative<Switch>(input.action) && subjectOf(input.action) == force.name;
               });
    }

    void addMethod() {
        const Method method = methodOf(m_lane);
        if (!method.isAutomatic()) {
            method.isAdaptive() ? add(tr("Tolerance"), {}, amount(m_lane.tolerance))
                                : add(tr("Step h"), {}, amount(m_lane.dt, "s"));
        }
    }

    void addLaw(const QString& name, const Uniform& law) {
        m_hasWeight = law.acceleration.x == 0 && law.acceleration.y < 0;
        add(tr("Gravity g"), name,
            m_hasWeight ? amount(-law.acceleration.y, "m/s²") : directed(law.acceleration, "m/s²"));
    }

    void addLaw(const QString& name, const LinearDrag& law) {
        const QString formula = tr("Linear drag is a force β m v.");
        const bool isSameForAll =
            std::ranges::none_of(m_moving, [](const Body* body) { return body->beta.has_value(); });
        if (isSameForAll) {
            add(tr("Drag β"), name, amount(law.beta, "s⁻¹"), true, formula);
        }
        for (const Body* body : isSameForAll ? std::vector<const Body*>() : m_moving) {
            add(tr("Drag β"), ownerOf(*body), amount(body->beta.value_or(law.beta), "s⁻¹"), true, formula);
        }
        add(tr("Wind"), name, directed(law.wind, "m/s"), law.wind != Vec2());
    }

    void addLaw(const QString& name, const QuadraticDrag& law) {
        add(tr("Density ρ"), name, amount(law.density, "kg/m³"), true, tr("Quadratic drag is a force ½ ρ A v²."));
        for (const Body* body : m_moving) {
            add(tr("Drag area A"), ownerOf(*body), amount(body->dragArea, "m²"));
        }
        add(tr("Wind"), name, directed(law.wind, "m/s"), law.wind != Vec2());
    }

    void addLaw(const QString& name, const Gravitation& law) {
        m_gravitates = true;
        add(tr("Constant G"), name, amount(law.constant, "N m²/kg²"));
    }

    void addLaw(const QString& name, const Spring& law) {
        const Body* b = bodyNamed(m_scene, law.ends.b);
        const double apart = length(startingPoint(*bodyNamed(m_scene, law.ends.a), law.ends.anchorA) -
                                    (b != nullptr ? startingPoint(*b, law.ends.anchorB) : law.ends.anchorB));
        const double stretch = cleaned(apart - law.length.value_or(apart), apart);
        m_hasSprings = true;
        add(tr("Stiffness k"), name, amount(law.stiffness, "N/m"));
        add(tr("Damping"), name, amount(law.damping, "N s/m"), law.damping > 0);
        add(tr("Starting stretch"), name, amount(stretch, "m"));
    }

    void addLaw(const QString& name, const Push& law) {
        const QString quantity = capitalised(name);
        add(m_moving.size() > 1 ? tr("%1 on %2").arg(quantity, ownerOf(*bodyNamed(m_scene, law.body))) : quantity, {},
            directed(law.force, "N") + (law.ramp == Vec2() ? QString() : tr(" at first")),
            law.force != Vec2() || law.ramp != Vec2());
        add(tr("%1 grows by").arg(quantity), {}, directed(law.ramp, "N/s"), law.ramp != Vec2());
        add(tr("Torque"), name, turning(law.torque, "N m"), law.torque != 0);
    }

    /// Where things start, as slopes, drops and distances. Coordinates serve only where those cannot.
    void addPlaces() {
        if (m_moving.size() > fewBodies) {
            add(tr("Moving bodies"), {}, QString::number(m_moving.size()));
            return;
        }
        for (const Body* body : m_moving) {
            const std::optional<Footing> footing =
                m_hasWeight && !m_jointed.contains(body->name) ? footingOf(m_scene, *body) : std::nullopt;
            if (footing) {
                const double drop = cleaned(footing->drop, outerRadius(body->shape));
                add(tr("Slope"), ownerOf(*footing->body), degrees(footing->slope), cleaned(footing->slope, 1) != 0);
                add(tr("Drop height"), ownerOf(*body), amount(drop, "m"), drop > 0);
            } else if (m_hasWeight && !m_hasSprings && !m_jointed.contains(body->name)) {
                add(tr("Starting height"), ownerOf(*body), amount(body->position.y, "m"), body->position.y != 0);
            }
        }
        if (m_gravitates && m_scene.bodies.size() == 2) {
            addDistance(m_scene.bodies[0], m_scene.bodies[1]);
        } else if (m_gravitates) {
            for (const Body& body : m_scene.bodies) {
                add(tr("Position"), ownerOf(body), directed(body.position, "m"));
            }
        } else {
            for (const auto& [a, b] : m_encounters.striking) {
                addApproach(m_scene.bodies[a], m_scene.bodies[b]);
            }
        }
    }

    void addDistance(const Body& a, const Body& b) {
        add(tr("From %1 to %2, centre to centre").arg(ownerOf(a), ownerOf(b)), {},
            directed(b.position - a.position, "m"));
    }

    /// What fixes when two free bodies meet.
    void addApproach(const Body& a, const Body& b) {
        if (m_jointed.contains(a.name) || m_jointed.contains(b.name)) {
            return;
        }
        if (!a.fixed && !b.fixed) {
            addDistance(a, b);
            for (const Body* body : {&a, &b}) {
                traitsOf(body->shape.type).isRound
                    ? add(tr("Radius"), ownerOf(*body), amount(body->shape.radius, "m"))
                    : add(tr("Width"), ownerOf(*body),
                          amount(-lowestAlong(*body, {1, 0}) - lowestAlong(*body, {-1, 0}), "m"));
            }
            return;
        }
        const auto [body, wall] = a.fixed ? std::pair(&b, &a) : std::pair(&a, &b);
        if (const std::optional<Footing> footing = footingOf(m_scene, *body);
            !m_hasWeight || !footing || footing->body != wall) {
            const double gap = cleaned(gapBetween(*body, *wall), outerRadius(body->shape));
            add(tr("Gap from %1 to %2").arg(ownerOf(*body), ownerOf(*wall)), {}, amount(gap, "m"), gap > 0);
        }
    }

    void addMaterials() {
        // Among many bodies, one pair of each two materials stands for all.
        std::set<std::tuple<double, double, double, bool>> seen;
        for (const auto& [a, b] : m_encounters.touching) {
            const Body& first = m_scene.bodies[m_scene.bodies[a].fixed ? b : a];
            const Body& second = m_scene.bodies[m_scene.bodies[a].fixed ? a : b];
            const Material pair = materialBetween(first, second);
            const bool strikes = m_encounters.striking.contains({a, b});
            if (m_moving.size() <= fewBodies ||
                (seen.size() < fewBodies &&
                 seen.emplace(pair.kineticFriction, pair.staticFriction, pair.restitution, strikes).second)) {
                addMaterial(ownerOf(first) + u'\n' + ownerOf(second), pair, strikes);
            }
        }
    }

    void addMaterial(const QString& owner, const Material& pair, bool strikes) {
        const bool grips = m_lane.friction == FrictionModel::NoSlip;
        m_hasFriction = m_hasFriction || grips || pair.staticFriction > 0;
        add(tr("Friction μ"), owner, grips ? tr("never slips") : amount(pair.kineticFriction));
        add(tr("Static friction μₛ"), owner, grips ? tr("never slips") : amount(pair.staticFriction),
            pair.staticFriction != pair.kineticFriction);
        if (strikes) {
            add(tr("Restitution e"), owner, amount(pair.restitution));
        }
    }

    void addJoints() {
        for (const PlacedLink& link : placeLinks(m_scene, linksOf(m_scene))) {
            if (link.item.part != Part::Joint) {
                continue;
            }
            const Joint& joint = m_scene.joints[link.item.index];
            const JointTraits traits = traitsOf(joint.type);
            const QString name = ownerOf(link.item, traits.hasTwoAnchors ? tr("rod") : tr("joint"));
            const Vec2 arm =
                traits.hasTwoAnchors ? link.from - link.to : bodyNamed(m_scene, joint.ends.a)->position - link.from;
            if (!traits.hasAxis && arm != Vec2()) {
                const double angle = cleaned(std::atan2(arm.x, -arm.y), 1);
                add(traits.hasTwoAnchors ? tr("Rod length") : tr("Pivot to centre of mass"), name,
                    amount(length(arm), "m"));
                add(tr("Angle from hanging"), name,
                    angle == 0 ? degrees(0)
                               : (angle > 0 ? tr("%1 right") : tr("%1 left")).arg(degrees(std::abs(angle))),
                    m_hasWeight);
            }
            if (joint.motor) {
                add(tr("Motor speed"), name,
                    joint.motor->speed == 0 ? tr("brake") : turning(joint.motor->speed, "rad/s"));
                add(tr("Motor torque"), name, amount(joint.motor->maxTorque, "N m"));
            }
            if (traits.takesMotor && (joint.motor || !traits.hasAxis)) {
                m_pivoted.insert(joint.ends.a);
            }
        }
    }

    void addBodies() {
        for (const Body* body : m_moving) {
            add(tr("Starting velocity"), ownerOf(*body),
                body->velocity == Vec2() ? tr("at rest") : directed(body->velocity, "m/s"));
            add(tr("Starting spin"), ownerOf(*body), turning(body->spin, "rad/s"), body->spin != 0);
        }
        for (const Body& body : m_scene.bodies) {
            if (!body.fixed || m_gravitates) {
                add(tr("Mass"), ownerOf(body), amount(body.mass, "kg"));
            }
        }
        for (const Body* body : m_moving) {
            const bool isRound = traitsOf(body->shape.type).isRound;
            const bool rolls = isRound && isSolid(*body) && m_hasFriction && m_hasWeight &&
                               std::ranges::any_of(m_scene.bodies, &Body::fixed);
            if (rolls) {
                add(tr("Radius"), ownerOf(*body), amount(body->shape.radius, "m"));
            }
            if (rolls || body->spin != 0 || m_pivoted.contains(body->name)) {
                add(tr("Moment of inertia"), ownerOf(*body), amount(inertiaOf(*body), "kg m²"));
            }
        }
    }

    /// Many are a record of play, and no part of a problem.
    void addInputs() {
        for (const Input& input : m_scene.inputs.size() <= 4 ? m_scene.inputs : std::vector<Input>()) {
            const auto* flick = std::get_if<Flick>(&input.action);
            const QString words = fromUtf8(inputWords(input)).simplified();
            add(tr("At %1").arg(amount(input.time, "s")), words,
                flick != nullptr ? words + ": " + directed(flick->velocity, "m/s") : words);
        }
    }

    const Scene m_scene;
    const Lane& m_lane;
    const Encounters& m_encounters;
    int m_digits;
    std::vector<const Body*> m_moving;
    std::set<std::string> m_jointed;
    std::set<std::string> m_pivoted;
    bool m_hasWeight = false;
    bool m_gravitates = false;
    bool m_hasSprings = false;
    bool m_hasFriction = false;
    std::vector<LaneFact> m_facts;
};

} // namespace

std::vector<LaneFact> factsOfLane(const Scene& scene, std::size_t lane, const Encounters& encounters, int digits) {
    return FactFinder(scene, lane, encounters, digits).find();
}

} // namespace impetus
