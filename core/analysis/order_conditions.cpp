#include "core/analysis/order_conditions.h"

#include <algorithm>
#include <numeric>

namespace impetus {
namespace {

/// A rooted tree, as what it contributes to a condition.
struct RootedTree {
    int order = 1;
    int density = 1;
    /// The trees that hang from the root, as rising indices into the list of all.
    std::vector<std::size_t> branches;
    /// One a stage.
    std::vector<double> weights;
};

/// Each tree comes once, from the smaller one that lacks its last branch.
std::vector<RootedTree> rootedTrees(const Tableau& tableau) {
    std::vector<RootedTree> trees{{1, 1, {}, std::vector<double>(tableau.b.size(), 1)}};
    for (int order = 2; order <= highestCheckedOrder; ++order) {
        const std::size_t known = trees.size();
        for (std::size_t branch = 0; branch < known; ++branch) {
            for (std::size_t stem = 0; stem < known; ++stem) {
                RootedTree tree = trees[stem];
                if (tree.order + trees[branch].order != order ||
                    (!tree.branches.empty() && tree.branches.back() > branch)) {
                    continue;
                }
                tree.density = tree.density / tree.order * order * trees[branch].density;
                tree.order = order;
                tree.branches.push_back(branch);
                for (std::size_t i = 0; i < tree.weights.size(); ++i) {
                    tree.weights[i] *= std::inner_product(tableau.a[i].begin(), tableau.a[i].end(),
                                                          trees[branch].weights.begin(), 0.0);
                }
                trees.push_back(std::move(tree));
            }
        }
    }
    return trees;
}

/// " c² Ac": each factor follows a space.
std::string factorsOf(const std::vector<RootedTree>& trees, const RootedTree& tree) {
    static constexpr std::array powers{"", "", "²", "³", "⁴"};
    std::string text;
    for (auto branch = tree.branches.begin(); branch != tree.branches.end();) {
        const auto power = std::ranges::count(tree.branches, *branch);
        std::string factor = "c";
        if (*branch > 0) {
            factor = factorsOf(trees, trees[*branch]).substr(1);
            if (factor.find(' ') != std::string::npos && factor.front() != 'A') {
                factor.insert(0, "(").append(")");
            }
            factor.insert(0, power > 1 ? "(A" : "A").append(power > 1 ? ")" : "");
        }
        text.append(" ").append(factor).append(powers[power]);
        branch += power;
    }
    return text;
}

} // namespace

bool OrderCondition::isMet() const {
    return std::abs(value * denominator - 1) < 1e-10;
}

std::vector<OrderCondition> orderConditions(const Tableau& tableau) {
    const std::vector<RootedTree> trees = rootedTrees(tableau);
    std::vector<OrderCondition> conditions;
    conditions.reserve(trees.size());
    for (const RootedTree& tree : trees) {
        conditions.push_back({tree.order, "Σ b" + factorsOf(trees, tree), tree.density,
                              std::inner_product(tableau.b.begin(), tableau.b.end(), tree.weights.begin(), 0.0)});
    }
    return conditions;
}

int orderOf(const Tableau& tableau) {
    const std::vector<OrderCondition> conditions = orderConditions(tableau);
    const auto unmet = std::ranges::find_if_not(conditions, &OrderCondition::isMet);
    return unmet == conditions.end() ? highestCheckedOrder : unmet->order - 1;
}

int orderOf(const Method& method) {
    return method.isCustom() ? orderOf(method.tableau) : method.order;
}

} // namespace impetus
