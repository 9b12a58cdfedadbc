# A project that takes the core library with FetchContent.
cmake_minimum_required(VERSION 3.22)
project(Fetched LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(impetus SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}/../..")
FetchContent_MakeAvailable(impetus)

add_subdirectory("${impetus_SOURCE_DIR}/examples/own_force" own_force)
