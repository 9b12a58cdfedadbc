#include "core/view/figures/palette.h"

#include "core/analysis/recording/watched_body.h"
#include "core/base/formula/expression.h"
#include "core/scene/schema/scope.h"
#include "core/view/figures/chart_catalogue.h"

#include <algorithm>
#include <set>

namespace impetus::view {
namespace {

std::set<int> bodiesOn(const Scene& scene, const Chart& chart) {
    std::set<int> bodies;
    for (const std::string& formula : chart.y) {
        bodies.insert(soleBodyOf(scene, formula));
    }
    const ChartKind* kind = chart.y.empty() ? findChart(chart.id) : nullptr;
    if (kind != nullptr && kind->subject != ChartSubject::Scene && kind->subject != ChartSubject::EachLink) {
        const bool isOfEach = kind->subject == ChartSubject::EachBody ||
                              (kind->subject == ChartSubject::Body && scene.view.allBodies &&
                               std::ranges::count(scene.bodies, false, &Body::fixed) <= hueCount);
        bodies.insert(watchedBody(scene));
        for (int body = 0; isOfEach && body < std::ssize(scene.bodies) && bodies.size() <= hueCount; ++body) {
            bodies.insert(scene.bodies[body].fixed ? -1 : body);
            bodies.erase(-1);
        }
    }
    bodies.erase(-1);
    return bodies;
}

int differenceOf(const Colour& a, const Colour& b) {
    int sum = 0;
    for (const int shift : {0, 8, 16}) {
        sum += std::abs(static_cast<int>(a.rgb >> shift & 0xff) - static_cast<int>(b.rgb >> shift & 0xff));
    }
    return sum;
}

} // namespace

Palette::Palette(const Scene& scene, const Chart& chart) : m_lanes(static_cast<int>(scene.lanes.size())) {
    std::vector<Chart> shown = chartsOf(scene);
    shown.push_back(chart);
    std::set<int> charted;
    for (const Chart& one : shown) {
        const std::set<int> bodies = bodiesOn(scene, one);
        charted.insert(bodies.begin(), bodies.end());
        // Lanes that share a view have only colour to tell them apart.
        m_isByBody = m_isByBody || (bodies.size() > 1 && (m_lanes == 1 || !scene.view.overlay));
    }
    for (const bool hasOwn : {true, false}) {
        for (const int body : charted) {
            const Colour own = bodyColour(scene.bodies[body].colour);
            if (own.isVisible() == hasOwn && (m_isByBody || (hasOwn && m_lanes == 1))) {
                takeHue(body, own);
            }
        }
    }
}

/// A body with a colour of its own takes the hue that is most like it, so that nothing else does.
void Palette::takeHue(int body, const Colour& own) {
    const std::vector<int> free = freeHues();
    const auto unlikeness = [&](int hue) { return own.isVisible() ? differenceOf(own, Theme().lane(hue)) : 0; };
    if (!free.empty()) {
        const int hue = m_hueOfBody[body] = std::ranges::min(free, {}, unlikeness);
        m_ownColours[hue] = own;
    }
}

int Palette::hueOf(int lane, int body) const {
    const auto found = m_hueOfBody.find(body);
    return found != m_hueOfBody.end() ? found->second : m_isByBody ? noLane : lane;
}

Colour Palette::colourOf(const Theme& theme, int hue) const {
    const auto own = m_ownColours.find(hue);
    if (own != m_ownColours.end() && own->second.isVisible() && theme.kind != ThemeKind::BlackAndWhite) {
        return own->second;
    }
    return hue == noLane ? theme.exact : theme.lane(hue);
}

std::vector<int> Palette::freeHues() const {
    std::vector<int> free;
    for (int hue = m_isByBody ? 0 : m_lanes; hue < hueCount; ++hue) {
        if (!m_ownColours.contains(hue)) {
            free.push_back(hue);
        }
    }
    return free;
}

int soleBodyOf(const Scene& scene, const std::string& formula) {
    std::set<int> bodies;
    forEachNameIn(parseFormula(formula), [&](const Expression& name) {
        const int body = findReading(scene, name.name).value_or(Reading()).subject.body;
        if (body >= 0 && !scene.bodies[body].fixed) {
            bodies.insert(body);
        }
    });
    return bodies.size() == 1 ? *bodies.begin() : -1;
}

} // namespace impetus::view
