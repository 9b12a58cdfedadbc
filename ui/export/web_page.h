#pragma once

#include "core/base/numerics/stop.h"
#include "core/base/text/words.h"
#include "core/scene/types/scene.h"

#include <QString>

namespace impetus::ui {

// A page needs the player: a script with the engine in it, which is built apart. Without it the exports throw.

/// How to build the player. Empty if it is there.
QString whyNoWebPages();

/// One HTML file that holds the scene and the player. Given a variant, it opens on the tasks of that one.
QByteArray webPage(const Scene& scene, int variant = 0);
/// Sentences on the variants that its page will not hand out, among as many as a large class needs.
Words remarksOnPage(const Scene& scene, const StopToken& stop = {});

/// Writes an index of the shipped lessons, and in a folder a page for each, with one player for them all. It replaces
/// no file there that Impetus did not write. Throws WriteError.
void saveWebSite(const QString& indexPath, const QString& folder);

} // namespace impetus::ui
