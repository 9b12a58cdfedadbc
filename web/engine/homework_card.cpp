#include "web/engine/homework_card.h"

#include "core/scene/schema/variants.h"
#include "core/view/drawing/typeset.h"

namespace impetus::web {
namespace {

Words linesOf(const NamedValues& values) {
    Words lines;
    for (const auto& [name, value] : values) {
        lines.push_back(spelledOut(say("{name}: {value}", name, value)));
    }
    return lines;
}

} // namespace

Json homeworkCardOf(const Practice& practice, int edition) {
    const Homework& homework = practice.homework();
    Json card{{"edition", edition},
              {"doubt", practice.refusal()},
              {"numbers", linesOf(homework.ownNumbers)},
              {"givens", linesOf(homework.givens)},
              {"tasks", Json::array()},
              {"isRevealed", practice.isRevealed()}};
    if (!homework.laws.empty()) {
        card["givens"].push_back(homework.laws);
    }
    if (!drawnNumbersOf(homework.scene).empty()) {
        card["variant"] = homework.variant;
    }
    for (std::size_t i = 0; i < practice.taskCount(); ++i) {
        const Task& task = homework.scene.tasks[i];
        card["tasks"].push_back({{"question", spelledOut(questionOf(homework.scene, task))},
                                 {"unit", AnswerUnit(homework.scene, task).shown},
                                 {"verdict", practice.verdictOn(i)},
                                 {"isRight", practice.isRight(i)}});
    }
    return card;
}

} // namespace impetus::web
