#pragma once

#include "core/view/plots/plot.h"

namespace impetus::view {

// Results often lie on each other, and each must still be seen, in a colour and with a marker that the legend has.

/// Where solid lines coincide, their colours take turns along them.
void addStripes(Plot& plot);

/// Where markers coincide, they take turns too. A labelled result whose steps are too many to mark gets one marker near
/// its end, or with no colour a few along its length, each clear of the others.
void shareOutMarkers(Plot& plot, const Figure& figure);

} // namespace impetus::view
