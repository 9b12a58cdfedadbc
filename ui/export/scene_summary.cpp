#include "ui/export/scene_summary.h"

#include "core/integrators/catalogue.h"
#include "core/recording/watched_body.h"
#include "core/schema/paths.h"
#include "ui/charts/axis_scale.h"
#include "ui/theme/plain_text.h"

#include <QCoreApplication>

#include <set>

namespace impetus {
namespace {

QString factValue(const Value& value, int component, int digits) {
    if (const auto* number = std::get_if<double>(&value)) {
        return readableNumber(*number, digits);
    }
    const auto* vector = std::get_if<Vec2>(&value);
    if (vector != nullptr && component >= 0) {
        return readableNumber(component == 0 ? vector->x : vector->y, digits);
    }
    return vector == nullptr
               ? QString()
               : QStringLiteral("(%1, %2)").arg(readableNumber(vector->x, digits), readableNumber(vector->y, digits));
}

qsizetype distinctIn(QStringList texts) {
    texts.removeDuplicates();
    return texts.size();
}

class FactList {
public:
    explicit FactList(const Scene& scene) : m_scene(scene) {
        for (std::size_t lane = 0; lane < scene.lanes.size(); ++lane) {
            m_laneScenes.push_back(applyLaneSettings(scene, lane));
        }
    }

    void addPath(std::string_view path, const std::string& label = {}) {
        if (const std::optional<Target> target = findPath(m_scene, path)) {
            add(*target, label);
        }
    }

    /// Those of an item's keys that are numbers and not zero. No keys means all.
    void addItem(Item item, const std::set<std::string_view>& keys = {}) {
        for (const Parameter* parameter : parametersOf(m_scene, item)) {
            const Value value = parameter->get(m_scene, item.index);
            const bool zero = value == Value() || value == Value(0.0) || value == Value(Vec2());
            if (!zero && (keys.empty() ? !parameter->key.starts_with("anchor") : keys.contains(parameter->key))) {
                add({item, parameter}, {});
            }
        }
    }

    std::vector<SceneFact> facts;

private:
    QStringList valuesByLane(const Target& target, int digits) const {
        QStringList values;
        for (std::size_t lane = 0; lane < m_laneScenes.size(); ++lane) {
            const Item item{target.item.part, target.item.part == Part::Lane ? lane : target.item.index};
            const Parameter* parameter = findParameter(m_laneScenes[lane], item, target.parameter->key);
            if (parameter != nullptr) {
                values << factValue(effectiveValue(m_laneScenes[lane], item, *parameter), target.component, digits);
            }
        }
        return values;
    }

    void add(const Target& target, const std::string& label) {
        const auto repeats = [&](const Target& other) {
            return other.item == target.item && other.parameter == target.parameter &&
                   (other.component == target.component || other.component < 0 || target.component < 0);
        };
        // Four digits, unless that would hide a difference between lanes.
        const QStringList rounded = valuesByLane(target, 4);
        const QStringList precise = valuesByLane(target, 12);
        const QStringList values = distinctIn(rounded) == distinctIn(precise) ? rounded : precise;
        if (values.empty() || values.contains(QString()) || std::ranges::any_of(m_added, repeats)) {
            return;
        }
        m_added.push_back(target);
        const bool alike = distinctIn(values) == 1;
        const QString unit = fromUtf8(target.parameter->unit);
        const QString value =
            ((alike ? values.front() : values.join(", ")) + ' ' + (unit == "1/s" ? QString("s⁻¹") : unit)).trimmed();
        facts.push_back({QString::fromStdString(label.empty() ? labelOf(m_scene, target) : label).simplified(),
                         alike ? value : QCoreApplication::translate("Export", "%1 by lane").arg(value)});
    }

    const Scene& m_scene;
    std::vector<Scene> m_laneScenes;
    std::vector<Target> m_added;
};

} // namespace

std::vector<SceneFact> factsOf(const Scene& scene, std::size_t most) {
    FactList list(scene);
    if (choosesSteps(scene)) {
        list.addPath("dt");
    }
    for (const Slider& slider : scene.sliders) {
        list.addPath(slider.path, slider.label);
    }
    for (const Lane& lane : scene.lanes) {
        for (std::size_t i = 0; i < lane.settings.size() && list.facts.size() < most; ++i) {
            list.addPath(lane.settings[i].path);
        }
    }
    for (std::size_t i = 0; i < std::min<std::size_t>(scene.forces.size(), 4); ++i) {
        if (scene.forces[i].enabled) {
            list.addItem({Part::Force, i});
        }
    }
    if (const int body = watchedBody(scene); body >= 0) {
        list.addItem({Part::Body, static_cast<std::size_t>(body)}, {"mass", "velocity", "spin", "restitution"});
    }
    list.facts.resize(std::min(most, list.facts.size()));
    return list.facts;
}

} // namespace impetus
