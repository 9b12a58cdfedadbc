cmake_minimum_required(VERSION 3.22)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  set(CMAKE_OSX_DEPLOYMENT_TARGET 13.3 CACHE STRING "The first macOS whose library has to_chars for doubles")
endif()
project(Impetus VERSION 1.0.0 LANGUAGES CXX DESCRIPTION "Mechanics and numerical integration, side by side")

option(IMPETUS_BUILD_APP "Build the Qt program; without it only the core library" ${PROJECT_IS_TOP_LEVEL})
option(IMPETUS_BUILD_TESTS "Build the tests, which need the program" ${IMPETUS_BUILD_APP})
option(IMPETUS_BUILD_BENCHMARKS "Build the benchmarks, which need Box2D and Boost" OFF)
option(IMPETUS_BUILD_FUZZER "Build the fuzzer, which needs Clang; see the preset fuzz" OFF)
option(IMPETUS_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(IMPETUS_BUNDLE "On Windows and macOS, install the program with Qt beside it, for an installer or a disk image" OFF)
option(IMPETUS_WERROR "Treat warnings as errors" OFF)
option(IMPETUS_UNITY "Compile each folder as one unit: the quickest first build" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/ImpetusTarget.cmake)

# Nearly every file reads it, and it takes half a second.
set(scene_header "${PROJECT_SOURCE_DIR}/core/scene/types/scene.h")
add_subdirectory(core)

if(IMPETUS_BUILD_APP OR IMPETUS_BUILD_FUZZER)
  # Debian's CMake file for libzip needs tools that its package does not install.
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
endif()

if(IMPETUS_BUILD_TESTS)
  add_subdirectory(examples/own_force)
endif()

if(IMPETUS_BUILD_TESTS OR IMPETUS_BUILD_FUZZER)
  add_subdirectory(fuzz)
endif()

if(IMPETUS_BUILD_APP)
  find_package(Qt6 6.2 REQUIRED COMPONENTS Widgets Charts Svg)
  find_package(GIF 5 REQUIRED)
  set(CMAKE_AUTOMOC ON)
  set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
  add_subdirectory(ui)
  add_subdirectory(app)
endif()

if(EMSCRIPTEN OR IMPETUS_BUILD_TESTS)
  add_subdirectory(web)
endif()

if(IMPETUS_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()

if(IMPETUS_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(IMPETUS_INSTALL)
  include(cmake/ImpetusInstall.cmake)
endif()
