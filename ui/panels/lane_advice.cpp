#include "ui/panels/lane_advice.h"

#include "core/base/limits.h"
#include "ui/document/document.h"
#include "ui/forms/buttons.h"

#include <QHBoxLayout>

#include <utility>

namespace impetus::ui {

LaneAdvice::LaneAdvice(Document& document, QWidget* parent) : QWidget(parent), m_document(document) {
    QHBoxLayout* row = rowIn(this, -1);
    const auto addButton = [&](const QString& text, void (LaneAdvice::*remedy)()) {
        auto* action = new QAction(text, this);
        connect(action, &QAction::triggered, this, remedy);
        QToolButton* button = actionButton(action);
        button->setMinimumHeight(28);
        row->addWidget(button);
        button->hide();
        return button;
    };
    m_shorter = addButton(qSay("Try a smaller step"), &LaneAdvice::shortenSteps);
    m_automatic = addButton(qSay("Try automatic"), &LaneAdvice::addAutomatic);
}

void LaneAdvice::setResults(const std::shared_ptr<const Results>& results) {
    m_failing.clear();
    QStringList accounts;
    bool hasAutomatic = false;
    for (std::size_t lane = 0; results && lane < results->lanes.size(); ++lane) {
        const LaneResult& result = results->lanes[lane];
        hasAutomatic = hasAutomatic || result.model->method().isAutomatic();
        const std::optional<Warning> warning = warningOf(result);
        if (warning && warning->blame == Blame::Method && !results->scene.view.physics) {
            m_failing.push_back(lane);
            accounts << fromUtf8(warningText(result.label, *warning));
        }
    }
    for (QToolButton* button : {m_shorter, m_automatic}) {
        button->defaultAction()->setToolTip(tipText(accounts.join(u'\n')));
        button->setVisible(!m_failing.empty() && !(button == m_automatic && hasAutomatic));
    }
    if (results && results->complete && std::exchange(m_told, fromUtf8(faultIn(*results))) != m_told &&
        !m_told.isEmpty()) {
        emit faultFound(m_told);
    }
}

void LaneAdvice::shortenSteps() {
    Scene scene = m_document.scene();
    for (const std::size_t failing : m_failing) {
        // The scene may have lost the lane since these results.
        if (failing < scene.lanes.size()) {
            Lane& lane = scene.lanes[failing];
            // Either way the step falls to about a quarter.
            const int errorOrder = methodOf(lane).errorOrder;
            (errorOrder > 0 ? lane.tolerance : lane.dt) /=
                errorOrder > 0 ? std::pow(10.0, std::round(0.6 * errorOrder)) : 4;
        }
    }
    if (const Refusal refusal = m_document.apply(std::move(scene), qSay("Try a smaller step"))) {
        emit refused(*refusal);
    }
}

/// Beside the lane that failed, to compare with, or in its place if there is no room.
void LaneAdvice::addAutomatic() {
    Scene scene = m_document.scene();
    const auto failing =
        scene.lanes.begin() + static_cast<std::ptrdiff_t>(std::min(m_failing.front(), scene.lanes.size() - 1));
    const Lane lane = laneBeside(*failing, automaticId);
    if (scene.lanes.size() < limits::lanes) {
        scene.lanes.push_back(lane);
    } else {
        *failing = lane;
    }
    if (const Refusal refusal = m_document.apply(std::move(scene), qSay("Try the automatic lane"))) {
        emit refused(*refusal);
    }
}

} // namespace impetus::ui
