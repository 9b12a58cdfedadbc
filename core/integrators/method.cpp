#include "core/integrators/method.h"

#include <numeric>

namespace impetus {

bool Method::isImplicit() const {
    return !isExplicit(tableau);
}

double Method::accelerationResponse() const {
    if (order >= 2) {
        return 0.5;
    }
    const std::vector<double> nodes = nodesOf(tableau);
    double response = std::inner_product(nodes.begin(), nodes.end(), tableau.b.begin(), 0.0);
    double kicked = 0;
    for (const auto& [kind, share] : splitting) {
        response += kind == SplitPart::Drift ? share * kicked : 0;
        kicked += kind == SplitPart::Drift ? 0 : share;
    }
    return response;
}

bool Method::followsCurves() const {
    return std::abs(accelerationResponse() - 0.5) < 1e-9;
}

bool isExplicit(const Tableau& tableau) {
    for (std::size_t i = 0; i < tableau.a.size(); ++i) {
        for (std::size_t j = i; j < tableau.a.size(); ++j) {
            if (tableau.a[i][j] != 0) {
                return false;
            }
        }
    }
    return true;
}

std::vector<double> nodesOf(const Tableau& tableau) {
    std::vector<double> nodes;
    nodes.reserve(tableau.a.size());
    for (const auto& row : tableau.a) {
        nodes.push_back(std::accumulate(row.begin(), row.end(), 0.0));
    }
    return nodes;
}

} // namespace impetus
