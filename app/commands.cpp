#include "app/command.h"

namespace impetus {

std::vector<Command> commands() {
    return {
        runCommand(), plotCommand(), sweepCommand(), convergeCommand(), handoutCommand(), listCommand(),
    };
}

} // namespace impetus
