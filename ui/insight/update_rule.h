#pragma once

#include "ui/insight/step_text.h"

#include <QStringList>

// Lines of Markdown. Each is made of several formulas, so that a long one can wrap.
namespace impetus {

/// A method's step in symbols.
QStringList updateRule(const Method& method, Coordinate coordinate);
/// The same with the numbers of one step.
QStringList filledRule(const Model& model, const StepWorking& working, Coordinate coordinate);

} // namespace impetus
