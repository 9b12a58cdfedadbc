#include "app/command.h"

namespace impetus {

std::vector<Command> commands() {
    return {
        runCommand(),
        plotCommand(),
        handoutCommand(),
        listCommand(),
    };
}

} // namespace impetus
