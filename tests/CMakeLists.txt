find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(Eigen3 REQUIRED NO_MODULE)

# The time of a test goes into the libraries, and optimising its own code only makes the build longer.
set(unoptimised $<$<AND:$<CONFIG:Release,Checked>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O0>)

# One program an area, to keep linking short; each *_test.cpp in it is a CTest test of its own.
function(impetus_tests area)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES;HEAVY")
  add_executable(${area}_tests support/main.cpp)
  impetus_target(${area}_tests FOLDERS ${area} HEAVY ${arg_HEAVY})
  target_link_libraries(${area}_tests PRIVATE Qt6::Test ${arg_LIBRARIES})
  target_compile_options(${area}_tests PRIVATE ${unoptimised})
  file(GLOB_RECURSE files CONFIGURE_DEPENDS "${area}/*_test.cpp")
  foreach(file IN LISTS files)
    get_filename_component(name "${file}" NAME_WE)
    add_test(NAME ${area}/${name} COMMAND ${area}_tests ${name})
    set_tests_properties(${area}/${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
                         "IMPETUS_SOURCE_DIR=${PROJECT_SOURCE_DIR};IMPETUS_PROGRAM=${PROJECT_BINARY_DIR}/impetus")
    # With no record of earlier runs, CTest could start the longest last, and leave the other cores idle.
    if(name MATCHES "^(random|layout|built_scenes|fit_test|crowd|method_lessons|numerics_switch)")
      set_tests_properties(${area}/${name} PROPERTIES COST 100)
    endif()
  endforeach()
endfunction()

impetus_tests(core LIBRARIES impetus::core Eigen3::Eigen HEAVY <QTest> <ranges> ${scene_header})
impetus_tests(ui LIBRARIES impetus_ui HEAVY <QtWidgets> <QTest> <ranges> ${scene_header})

add_executable(portable_sample)
impetus_target(portable_sample FOLDERS portable)
target_link_libraries(portable_sample PRIVATE impetus::core)
add_test(NAME portable COMMAND portable_sample)

add_executable(lesson_drawings)
impetus_target(lesson_drawings FOLDERS no_qt)
set_target_properties(lesson_drawings PROPERTIES AUTOMOC OFF)
target_compile_options(lesson_drawings PRIVATE ${unoptimised})
target_link_libraries(lesson_drawings PRIVATE impetus::core)
add_test(NAME lesson_drawings COMMAND lesson_drawings "${PROJECT_SOURCE_DIR}/resources/lessons")

# These drive the program through a shell and Linux's devices, and look at its installed desktop files.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()
impetus_tests(app LIBRARIES Qt6::Gui impetus::core)
add_dependencies(app_tests impetus)

# They need the player, and say so if it has not been built.
foreach(name lessons use homework)
  add_test(NAME web/${name}_test COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/web/run" ${name}_test.mjs)
  set_tests_properties(web/${name}_test PROPERTIES TIMEOUT 900 COST 100 SKIP_RETURN_CODE 77
                       ENVIRONMENT "IMPETUS_PROGRAM=${PROJECT_BINARY_DIR}/impetus")
endforeach()

if(IMPETUS_INSTALL)
  add_test(NAME package COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DBUILD=${PROJECT_BINARY_DIR}"
           "-DGENERATOR=${CMAKE_GENERATOR}" "-DCOMPILER=${CMAKE_CXX_COMPILER}" "-DFLAGS=${CMAKE_CXX_FLAGS}"
           "-DPREFIX_PATH=${CMAKE_PREFIX_PATH}" -P "${CMAKE_CURRENT_SOURCE_DIR}/package/check.cmake")
endif()
