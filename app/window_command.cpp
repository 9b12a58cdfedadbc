#include "app/command.h"

namespace impetus {

Command windowCommand(bool /*hasDisplay*/) {
    return {"", "Shows a scene under several integrators side by side.", addSceneOptions,
            [](const QCommandLineParser& parser) { sceneFrom(parser); }};
}

} // namespace impetus
