cmake_minimum_required(VERSION 3.22)
project(OwnForce LANGUAGES CXX)

if(NOT TARGET impetus::core)
  find_package(impetus 1.0 REQUIRED)
endif()

add_executable(own_force main.cpp)
target_link_libraries(own_force PRIVATE impetus::core)
