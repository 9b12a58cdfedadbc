find_package(box2d 2.4 REQUIRED)
find_path(IMPETUS_BOOST_HEADERS boost/numeric/odeint.hpp REQUIRED)

add_executable(physics_benchmark)
impetus_target(physics_benchmark FOLDERS physics)
target_include_directories(physics_benchmark SYSTEM PRIVATE "${IMPETUS_BOOST_HEADERS}")
target_link_libraries(physics_benchmark PRIVATE impetus::core box2d::box2d)

if(IMPETUS_BUILD_APP)
  add_executable(window_benchmark)
  impetus_target(window_benchmark FOLDERS window)
  target_link_libraries(window_benchmark PRIVATE impetus_ui)
endif()
