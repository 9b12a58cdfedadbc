#pragma once

// The storeys of the house, from the ground up. Each has a folder, and sees the names of those below it.
// scripts/check-includes keeps the includes running the same way.
// clang-format off
namespace impetus {
namespace base {}
namespace scene    { using namespace base; }
namespace physics  { using namespace scene; }
namespace analysis { using namespace physics; }
namespace measured { using namespace analysis; }
namespace edit     { using namespace measured; }
namespace view     { using namespace edit; }
namespace web      { using namespace view; }
namespace ui       { using namespace view; }
namespace app      { using namespace ui; }
namespace test     { using namespace ui; }
} // namespace impetus
// clang-format on
