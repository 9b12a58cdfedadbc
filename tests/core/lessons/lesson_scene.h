#pragma once

#include "tests/support/lane_run.h"
#include "tests/support/scenes.h"
#include "tests/support/source_files.h"

namespace impetus::test {

inline Scene lessonScene(const QString& id, const std::vector<Setting>& changes = {}) {
    Scene scene = readScene(contentOf(sourcePath("resources/lessons/" + id + ".json")).toStdString());
    for (const Setting& change : changes) {
        setPath(scene, change.path, change.value);
    }
    return scene;
}

} // namespace impetus::test
