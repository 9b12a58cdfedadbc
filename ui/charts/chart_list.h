#pragma once

#include "core/view/figures/chart_catalogue.h"

#include <QFrame>

#include <functional>

namespace impetus::ui {

/// A popup of ready-made charts under the names of their topics, in columns, so that each is one click away and all fit
/// a small screen. It deletes itself.
class ChartList : public QFrame {
public:
    ChartList(const std::vector<const ChartKind*>& kinds, const ChartKind* present,
              const std::function<void(const ChartKind&)>& choose, QWidget* parent);
};

} // namespace impetus::ui
