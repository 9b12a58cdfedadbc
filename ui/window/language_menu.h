#pragma once

#include "core/storeys.h"

#include <QString>

#include <functional>

class QMenu;

namespace impetus::ui {

/// Offers the system's language, the shipped ones and a file. `choose` gets the one that is picked, or nothing for the
/// system's.
void addLanguages(QMenu& menu, const std::function<void(const QString&)>& choose);

} // namespace impetus::ui
