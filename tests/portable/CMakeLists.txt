# The core and a sample of its physics, with no Qt, for toolchains that have none. scripts/portability builds it.
cmake_minimum_required(VERSION 3.22)
project(PortableSample LANGUAGES CXX)

add_subdirectory(../.. impetus)
add_executable(portable_sample sample.cpp)
target_include_directories(portable_sample PRIVATE ../..)
target_link_libraries(portable_sample PRIVATE impetus::core)
