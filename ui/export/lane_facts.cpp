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

class FactFinder {
    Q_DECLARE_TR_FUNCTIONS(FactFinder)

public:
    FactFinder(const Scene& scene, std::size_t lane, int digits)
        : m_scene(applyLaneSettings(scene, lane)), m_lane(scene.lanes[lane]), m_digits(digits) {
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

    static QString ownerOf(const Body& body) {
        return fromUtf8(body.label.empty() ? body.name : body.label).simplified();
    }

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
        add(tr("Stiffness k"), name, amount(law.stiffness, "N/m"));
        add(tr("Damping"), name, amount(law.damping, "N s/m"), law.damping > 0);
        add(tr("Starting stretch"), name, amount(stretch, "m"));
    }

    void addLaw(const QString& name, const Push& law) {
        const QString quantity = name.left(1).toUpper() + name.mid(1);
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
                m_hasImpacts = m_hasImpacts || drop > 0;
            }
        }
        std::vector<const Body*> apart;
        for (const Body& body : m_scene.bodies) {
            if (m_gravitates || (!body.fixed && isSolid(body) && !m_jointed.contains(body.name))) {
                apart.push_back(&body);
            }
        }
        m_hasImpacts = m_hasImpacts || (apart.size() > 1 && !m_gravitates);
        if (apart.size() == 2) {
            add(tr("From %1 to %2").arg(ownerOf(*apart[0]), ownerOf(*apart[1])), {},
                directed(apart[1]->position - apart[0]->position, "m"));
        }
        for (const Body* body : apart.size() > 2 && m_gravitates ? apart : std::vector<const Body*>()) {
            add(tr("Position"), ownerOf(*body), directed(body->position, "m"));
        }
    }

    /// Two of each material are enough to show every pair that can meet.
    std::vector<const Body*> samplesOfMaterials() const {
        std::map<std::tuple<bool, double, double, double>, int> counts;
        std::vector<const Body*> samples;
        for (const Body& body : m_scene.bodies) {
            const Material own = materialOf(body);
            if (isSolid(body) && samples.size() < fewBodies &&
                (m_scene.bodies.size() <= fewBodies ||
                 ++counts[{body.fixed, own.kineticFriction, own.staticFriction, own.restitution}] <= 2)) {
                samples.push_back(&body);
            }
        }
        return samples;
    }

    bool areJoined(const Body& a, const Body& b) const {
        return std::ranges::any_of(m_scene.joints, [&](const Joint& joint) {
            return std::minmax(joint.ends.a, joint.ends.b) == std::minmax(a.name, b.name);
        });
    }

    void addMaterials() {
        const std::vector<const Body*> samples = samplesOfMaterials();
        for (const Body* a : samples) {
            for (const Body* b : samples) {
                if (!a->fixed && (b->fixed || a < b) && !m_gravitates && !areJoined(*a, *b)) {
                    addMaterial(*a, *b);
                }
            }
        }
    }

    void addMaterial(const Body& a, const Body& b) {
        const Material pair = materialBetween(a, b);
        const QString owner = ownerOf(a) + u'\n' + ownerOf(b);
        const bool grips = m_lane.friction == FrictionModel::NoSlip;
        m_hasFriction = m_hasFriction || grips || pair.staticFriction > 0;
        add(tr("Friction μ"), owner, grips ? tr("never slips") : amount(pair.kineticFriction));
        add(tr("Static friction μₛ"), owner, grips ? tr("never slips") : amount(pair.staticFriction),
            pair.staticFriction != pair.kineticFriction);
        add(tr("Restitution e"), owner, amount(pair.restitution), m_hasImpacts || pair.restitution > 0);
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
    int m_digits;
    std::vector<const Body*> m_moving;
    std::set<std::string> m_jointed;
    std::set<std::string> m_pivoted;
    bool m_hasWeight = false;
    bool m_gravitates = false;
    bool m_hasImpacts = false;
    bool m_hasFriction = false;
    std::vector<LaneFact> m_facts;
};

} // namespace

std::vector<LaneFact> factsOfLane(const Scene& scene, std::size_t lane, int digits) {
    return FactFinder(scene, lane, digits).find();
}

} // namespace impetus
