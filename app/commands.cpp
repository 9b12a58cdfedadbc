#include "app/command.h"

namespace impetus {

std::vector<Command> commands() {
    return {
        runCommand(),
        listCommand(),
    };
}

} // namespace impetus
