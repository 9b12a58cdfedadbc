# Eigen 5 refuses a request for version 3.4, though it serves as well.
find_package(Eigen3 REQUIRED NO_MODULE)
if(Eigen3_VERSION VERSION_LESS 3.4)
  message(FATAL_ERROR "Impetus needs Eigen 3.4 or later, and found ${Eigen3_VERSION}.")
endif()
find_package(nlohmann_json 3.10 REQUIRED)
find_package(Threads REQUIRED)

add_library(impetus_core STATIC)
add_library(impetus::core ALIAS impetus_core)
impetus_target(impetus_core FOLDERS . HEAVY <Eigen/Core> <algorithm> <functional> <map> <memory> <optional> <ranges>
               <string> <variant> <vector> ${scene_header})
set_target_properties(impetus_core PROPERTIES EXPORT_NAME core POSITION_INDEPENDENT_CODE ON)
target_include_directories(impetus_core PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_link_libraries(impetus_core PRIVATE $<BUILD_INTERFACE:Eigen3::Eigen>
                      $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> Threads::Threads)

# The core reads no files, so the pictures are compiled in.
file(GLOB pictures CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/pictures/*.svg")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pictures})
foreach(picture IN LISTS pictures)
  get_filename_component(name "${picture}" NAME_WE)
  file(READ "${picture}" source)
  string(APPEND table "{\"${name}\", R\"svg(${source})svg\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/pictures.inc CONTENT "@table@" @ONLY)
target_include_directories(impetus_core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")

# Unoptimised Eigen is too slow to watch, even while working on the window.
target_compile_options(impetus_core PRIVATE $<$<CONFIG:Quick>:-O1>)
