# Compiled with the tests under any compiler, so that it cannot fall behind the core.
find_package(nlohmann_json REQUIRED)
add_library(impetus_fuzz_entry OBJECT)
impetus_target(impetus_fuzz_entry FOLDERS .)
target_link_libraries(impetus_fuzz_entry PUBLIC impetus::core PRIVATE nlohmann_json::nlohmann_json)

if(IMPETUS_BUILD_FUZZER)
  add_executable(scene_fuzzer)
  target_link_libraries(scene_fuzzer PRIVATE impetus_fuzz_entry)
  target_link_options(scene_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
