#include "core/analysis/order_conditions.h"
#include "tests/core/analysis/sample_scenes.h"
#include "tests/support/suite.h"

#include <set>

namespace impetus::samples {

class OrderConditionsTest : public QObject {
    Q_OBJECT

private slots:
    void everyBuiltInTableauHasItsTextbookOrder() {
        for (const Method& method : methods()) {
            if (!method.tableau.b.empty()) {
                QCOMPARE(orderOf(method.tableau), method.order);
            }
        }
    }

    void thereIsOneForEachRootedTree() {
        std::multiset<int> fifth;
        std::set<std::string> sums;
        for (const OrderCondition& condition : orderConditions(findMethod("rk4")->tableau)) {
            sums.insert(condition.sum);
            if (condition.order == 5) {
                fifth.insert(condition.denominator);
            }
        }
        QCOMPARE(sums.size(), 17U);
        QVERIFY(sums.contains("Σ b c Ac") && sums.contains("Σ b (Ac)²") && sums.contains("Σ b A(c Ac)"));
        QVERIFY(fifth == std::multiset({5, 10, 15, 20, 20, 30, 40, 60, 120}));
    }

    void otherTableauxAreJudgedByTheirCoefficients() {
        const std::vector<std::vector<double>> kutta{{0, 0, 0}, {0.5, 0, 0}, {-1, 2, 0}};
        QCOMPARE(orderOf(Tableau{kutta, {1.0 / 6, 2.0 / 3, 1.0 / 6}}), 3);
        QCOMPARE(orderOf(Tableau{kutta, {0.25, 0.5, 0.25}}), 2);
        QCOMPARE(orderOf(Tableau{kutta, {0.5, 0.5, 0.5}}), 0);
    }
};

IMPETUS_SUITE(OrderConditionsTest)

} // namespace impetus::samples

#include "order_conditions_test.moc"
