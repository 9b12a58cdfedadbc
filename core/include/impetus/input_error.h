#pragma once

#include <stdexcept>

namespace impetus {

/// Input that is refused. The message, in UTF-8, says where the fault is and what is allowed.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace impetus
