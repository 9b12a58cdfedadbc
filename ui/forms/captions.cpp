#include "ui/forms/captions.h"

#include "core/edit/hit_test.h"
#include "core/edit/inputs.h"
#include "core/scene/methods/catalogue.h"
#include "core/scene/schema/phrases.h"
#include "core/scene/schema/revisions.h"
#include "core/scene/schema/unit_names.h"
#include "core/scene/types/rope_course.h"
#include "core/scene/types/traits.h"
#include "core/view/drawing/typeset.h"
#include "core/view/figures/chart_catalogue.h"
#include "core/view/homework/task_words.h"
#include "ui/theme/plain_text.h"

#include <QtMath>

namespace impetus::ui {
namespace {

QString bodySizeCaption(const Scene& scene, std::size_t index) {
    const Body& body = scene.bodies[index];
    if (!traitsOf(body.shape.type).hasExtent || body.shape.type == ShapeType::Plane) {
        return {};
    }
    if (traitsOf(body.shape.type).isRound) {
        return "r = " + withUnit(scene, shortNumber(body.shape.radius), "m");
    }
    const Envelope bounds = envelopeOf(scene, {index});
    const bool isBox = body.shape.type == ShapeType::Box;
    const Vec2 size = isBox ? body.shape.size : bounds.high - bounds.low;
    const QString text = withUnit(scene, shortNumber(size.x) + " × " + shortNumber(size.y), "m");
    const bool isRamp = body.fixed && body.shape.vertices.size() == 3;
    const double slope = qRadiansToDegrees(isRamp ? std::atan2(size.y, size.x) : body.angle);
    return body.fixed && slope != 0 ? text + ", " + shortNumber(slope) + "°" : text;
}

} // namespace

QString unitCaption(const Scene& scene, std::string_view unit) {
    return fromUtf8(ownUnit(scene.view.figure.units, unit));
}

QString itemCaption(const Scene& scene, Item item) {
    switch (item.part) {
    case Part::Scene:
        return qSay("Lesson: title, question, notes");
    case Part::View:
        return qSay("View");
    case Part::Figure:
        return qSay("Exported figures");
    case Part::Chart:
        return qSay("Chart: {name}", chartName(scene, scene.view.charts[item.index]));
    case Part::Parameter:
        return qSay("Parameter: {name}", scene.parameters[item.index].name);
    case Part::Unknown:
        return qSay("Unknown: {name}", scene.unknowns[item.index].name);
    case Part::Lane:
        return scene.view.physics
                   ? qSay("Lane {lane}", item.index + 1)
                   : qSay("Lane {lane}: {label}", item.index + 1, methodOf(scene.lanes[item.index]).name);
    case Part::Readout:
        return qSay("Readout: {formula}", onOneLine(scene.readouts[item.index].formula, 60));
    case Part::Task:
        return qSay("Task {number}: {question}", item.index + 1,
                    onOneLine(spelledOut(questionOf(scene, scene.tasks[item.index])), 60));
    case Part::Slider:
        return qSay("Slider: {label}", labelOf(scene, resolvePath(scene, scene.sliders[item.index].path)));
    case Part::Input:
        if (cutsJoint(scene.inputs[item.index].action)) {
            return qSay("At {time}: cut {joint}", withUnit(scene, shortNumber(scene.inputs[item.index].time), "s"),
                        subjectOf(scene.inputs[item.index].action));
        }
        // Translators: {input} is a type of input, such as "flick", and {subject} is the name of what it acts on.
        return qSay("At {time}: {input} {subject}", withUnit(scene, shortNumber(scene.inputs[item.index].time), "s"),
                    choiceText(typeOf(scene, item)), subjectOf(scene.inputs[item.index].action))
            .trimmed();
    default:
        const std::string_view name = nameOf(scene, item);
        const std::string type = typeOf(scene, item);
        return name.empty() || name == type ? fromUtf8(choiceText(type))
                                            : qSay("{name} ({type})", name, choiceText(type));
    }
}

QString sizeCaption(const Scene& scene, Item item) {
    if (item.part == Part::Body) {
        return bodySizeCaption(scene, item.index);
    }
    if (!hasTwoAnchors(scene, item)) {
        return {};
    }
    const PlacedLink link = placeLinks(scene, {item}).front();
    const Joint* rope = ropeOf(scene, item);
    return withUnit(scene, shortNumber(rope != nullptr ? RopeCourse(*rope, scene).length : length(link.to - link.from)),
                    "m");
}

QString angleCaption(const Scene& scene, Item item) {
    return shortNumber(qRadiansToDegrees(scene.bodies[item.index].angle)) + "°";
}

QString speedCaption(const Scene& scene, std::size_t body) {
    const Item item{Part::Body, body};
    const std::vector<OwnValue> own = ownValues(scene, {item, findParameter(scene, item, "velocity")});
    QStringList speeds;
    if (own.size() < scene.lanes.size()) {
        speeds << withUnit(scene, shortNumber(length(scene.bodies[body].velocity)), "m/s");
    }
    for (const OwnValue& lane : own) {
        speeds << qSay("{speed} in lane {lane}",
                       withUnit(scene, shortNumber(length(std::get<Vec2>(lane.value))), "m/s"), lane.lane + 1);
    }
    return "v = " + speeds.join("; ");
}

QString ownValuesCaption(const Scene& scene, const Target& target) {
    QStringList sentences;
    for (const OwnValue& own : ownValues(scene, target)) {
        const std::string value = plainValueText(inEverydayUnit(scene, target, own.value), 4);
        sentences << qSay("Lane {lane} has its own: {value}.", own.lane + 1, value + everydayUnit(scene, target));
    }
    return sentences.join(u' ');
}

} // namespace impetus::ui
