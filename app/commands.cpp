#include "app/command.h"

namespace impetus {

std::vector<Command> commands() {
    return {
        runCommand(),     plotCommand(),    sweepCommand(), convergeCommand(),
        compareCommand(), handoutCommand(), listCommand(),
    };
}

} // namespace impetus
