# Installs the build into a scratch folder, and uses it as a teacher and as another CMake project would.
function(run)
  execute_process(COMMAND ${ARGV} WORKING_DIRECTORY "${scratch}" OUTPUT_VARIABLE output ERROR_VARIABLE output
                  RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${ARGV} ended with ${status}:\n${output}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect pattern)
  if(NOT output MATCHES "${pattern}")
    message(FATAL_ERROR "Expected ${pattern} in:\n${output}")
  endif()
endfunction()

set(scratch "${BUILD}/package test")
set(prefix "${scratch}/prefix")
file(REMOVE_RECURSE "${scratch}")
file(MAKE_DIRECTORY "${scratch}")

run("${CMAKE_COMMAND}" --install "${BUILD}" --prefix "${prefix}")
foreach(file applications/impetus.desktop icons/hicolor/scalable/apps/impetus.svg man/man1/impetus.1.gz
             metainfo/org.impetus.Impetus.metainfo.xml)
  if(NOT EXISTS "${prefix}/share/${file}")
    message(FATAL_ERROR "${file} was not installed")
  endif()
endforeach()
run("${prefix}/bin/impetus" run "${prefix}/share/impetus/lessons/drag.json")
expect("ball.vx")
run("${prefix}/bin/impetus" list lessons)
expect("vehicle\t")

if(EXISTS "${SOURCE}/build-web/player.js")
  run("${prefix}/bin/impetus" page drag -o drag.html)
  file(READ "${scratch}/drag.html" output)
  expect("The player of Impetus")
endif()

set(options -G "${GENERATOR}" "-DCMAKE_CXX_COMPILER=${COMPILER}" "-DCMAKE_CXX_FLAGS=${FLAGS}"
            -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON)
run("${CMAKE_COMMAND}" -S "${SOURCE}/examples/own_force" -B found ${options} "-DCMAKE_PREFIX_PATH=${prefix}")
run("${CMAKE_COMMAND}" --build found)
run("${scratch}/found/own_force")
# Each of Euler's 100 steps multiplies the energy by 1 + h^2, and the implicit midpoint rule keeps it.
expect("explicit-euler: 1.35241 J\nimplicit-midpoint: 0.5 J")

run("${CMAKE_COMMAND}" -S "${SOURCE}/tests/package" -B fetched ${options} "-DCMAKE_PREFIX_PATH=${PREFIX_PATH}")
