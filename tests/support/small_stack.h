#pragma once

namespace impetus::test {

/// In KB: a worker's stack on macOS, which all that is within the limits must fit. A sanitizer's frames are far larger.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr unsigned smallStack = 8192;
#else
inline constexpr unsigned smallStack = 512;
#endif

} // namespace impetus::test
