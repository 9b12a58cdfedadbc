#include "core/base/text/catalogue.h"
#include "core/view/homework/typed_answer.h"
#include "fuzz/promise.h"

#include <impetus/input_error.h>

#include <cmath>
#include <cstdint>
#include <ranges>

namespace impetus::app {
namespace {

void tryAnswer(std::string_view typed) {
    for (const char* unit : {"", "m/s²", "rad", "1/s"}) {
        try {
            require(std::isfinite(parseAnswer(typed, {{}, {.answer = "2*t", .unit = unit}})),
                    "an answer that is taken is finite");
        } catch (const InputError& error) {
            require(*error.what() != 0, "a refusal has a reason");
        }
    }
}

/// As a translation, and then each line of it as a pupil's answer, in that language if it is one.
void tryWords(std::string_view text) {
    try {
        setLanguage(Catalogue(text));
    } catch (const InputError& error) {
        require(*error.what() != 0, "a refusal has a reason");
    }
    for (int count = 0; count < 30; ++count) {
        require(!sayCount(count, "1 point", "{count} points").empty(), "no message is lost");
    }
    for (const auto line : std::views::split(text, '\n')) {
        tryAnswer({line.begin(), line.end()});
    }
    setLanguage({});
}

} // namespace

} // namespace impetus::app

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    impetus::app::tryWords({reinterpret_cast<const char*>(data), size});
    return 0;
}
