#include "app/command.h"

namespace impetus {

std::vector<Command> commands() {
    return {
        runCommand(), plotCommand(), convergeCommand(), handoutCommand(), listCommand(),
    };
}

} // namespace impetus
