#include "core/view/sheets/givens.h"

#include "core/base/text/number_text.h"
#include "core/scene/checks/validation.h"
#include "core/scene/schema/paths.h"
#include "core/view/sheets/lane_facts.h"

#include <algorithm>
#include <map>
#include <utility>

namespace impetus::view {
namespace {

/// Past so many different values, as in a gas, a list of them tells nothing.
constexpr std::size_t mostValuesListed = 6;

/// One quantity, for each thing that has it, in each lane.
struct FactTable {
    std::string quantity;
    std::string law;
    std::size_t candidates = 0;
    bool matters = false;
    /// In the scene's order.
    Words owners;
    std::map<std::string, Words> values;
};

std::vector<FactTable> factTablesOf(const Scene& scene, const Encounters& encounters, int digits) {
    std::vector<FactTable> tables;
    for (std::size_t lane = 0; lane < scene.lanes.size(); ++lane) {
        // What only a later lane has still goes among its kind.
        std::size_t next = 0;
        for (const LaneFact& fact : factsOfLane(scene, lane, encounters, digits)) {
            auto table = std::ranges::find(tables, fact.quantity, &FactTable::quantity);
            if (table == tables.end()) {
                table =
                    tables.insert(tables.begin() + std::ptrdiff_t(next), {fact.quantity, fact.law, fact.candidates});
            }
            next = std::max(next, std::size_t(table - tables.begin()) + 1);
            const auto [values, isNew] = table->values.try_emplace(fact.owner, std::ssize(scene.lanes), std::string());
            if (isNew) {
                table->owners.push_back(fact.owner);
            }
            values->second[lane] = fact.value;
            table->matters = table->matters || fact.matters;
        }
    }
    return tables;
}

/// In their first order.
Words distinctIn(const Words& texts) {
    Words distinct;
    std::ranges::copy_if(texts, std::back_inserter(distinct),
                         [&](const auto& text) { return std::ranges::count(distinct, text) == 0; });
    return distinct;
}

std::string ownerText(const std::string& owner) {
    const std::size_t gap = owner.find('\n');
    return gap == std::string::npos ? owner : say("{body} on {other}", owner.substr(0, gap), owner.substr(gap + 1));
}

std::string nameFor(const FactTable& table, const Words& owners) {
    const bool arePairs = owners.front().find('\n') != std::string::npos;
    const std::string first = ownerText(owners.front());
    if (owners.size() == table.owners.size() && owners.size() >= table.candidates) {
        return owners.size() == 1 || arePairs ? table.quantity : say("{quantity}, each", table.quantity);
    }
    if (owners.size() > (arePairs ? 2 : 4)) {
        return sayCount(owners.size() - 1, "{quantity} of {owner} and of {count} other",
                        "{quantity} of {owner} and of {count} others", table.quantity, first);
    }
    if (owners.size() == 1 || arePairs) {
        return owners.size() == 1
                   ? say("{quantity} of {owner}", table.quantity, first)
                   : say("{quantity} of {pair}, and of {other}", table.quantity, first, ownerText(owners.back()));
    }
    return say("{quantity}, each", say("{quantity} of {owner}", table.quantity, allOf(owners)));
}

/// One given for each set of owners with the same values.
void addGivens(std::vector<Given>& givens, const FactTable& table) {
    std::vector<std::pair<Words, Words>> groups;
    for (const std::string& owner : table.owners) {
        const Words& values = table.values.at(owner);
        const auto same = std::ranges::find_if(groups, [&](const auto& group) { return group.first == values; });
        (same == groups.end() ? groups.emplace_back(values, Words()) : *same).second.push_back(owner);
        if (groups.size() > mostValuesListed) {
            givens.push_back({table.quantity, Words(values.size(), say("various")), table.law});
            return;
        }
    }
    for (const auto& [values, owners] : groups) {
        givens.push_back({nameFor(table, owners), values, table.law});
    }
}

} // namespace

std::string Given::summary() const {
    Words distinct = distinctIn(values);
    std::erase(distinct, "");
    const std::string last = std::exchange(distinct.back(), "");
    return distinct.size() == 1 ? last : say("{others} or {last}", joined(distinct, listSeparator()), last);
}

std::vector<Given> givensOf(const Scene& scene, const Encounters& encounters) {
    std::vector<FactTable> tables = factTablesOf(scene, encounters, 4);
    const std::vector<FactTable> precise = factTablesOf(scene, encounters, 8);
    std::vector<Given> givens;
    for (std::size_t i = 0; i < tables.size(); ++i) {
        // Four digits, unless that would hide a difference between lanes.
        for (auto& [owner, values] : tables[i].values) {
            const Words& longer = precise[i].values.at(owner);
            values = distinctIn(values).size() == distinctIn(longer).size() ? values : longer;
        }
        if (tables[i].matters) {
            addGivens(givens, tables[i]);
        }
    }
    return givens;
}

std::vector<Given> givensNotFitted(const Scene& scene, const Encounters& encounters) {
    std::vector<Given> givens = givensOf(scene, encounters);
    // A given may follow from a free value through any formula, so the way to know is to change that value.
    for (const std::string& path : scene.data.free) {
        Scene changed = scene;
        for (std::size_t lane = 0; lane < scene.lanes.size() && findPath(scene, path); ++lane) {
            const double value = numberAt(applyLaneSettings(scene, lane), path).value_or(0);
            std::erase_if(changed.lanes[lane].settings, [&](const Setting& setting) { return setting.path == path; });
            changed.lanes[lane].settings.push_back({path, value == 0 ? 0.1 : 0.9 * value});
        }
        const std::vector<Given> others = validate(changed) ? givens : givensOf(changed, encounters);
        std::erase_if(givens, [&](const Given& given) {
            const auto other = std::ranges::find(others, given.name, &Given::name);
            return other != others.end() && other->values != given.values;
        });
    }
    return givens;
}

} // namespace impetus::view
