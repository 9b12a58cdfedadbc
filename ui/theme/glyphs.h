#pragma once

#include <QIcon>
#include <QPalette>

namespace impetus {

enum class Glyph { Play, Pause, Rewind, StepBack, StepForward, Plus, Cross, Chevron };

/// Drawn afresh at each size, in a colour of the application's palette, so it is sharp and follows the theme.
QIcon glyphIcon(Glyph glyph, QPalette::ColorRole role = QPalette::ButtonText);

} // namespace impetus
