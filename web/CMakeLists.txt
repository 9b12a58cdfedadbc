# The player of web pages: the core as WebAssembly, and the script that shows it. scripts/web builds it.
find_package(nlohmann_json REQUIRED)
if(NOT EMSCRIPTEN)
  # Only so that the linter can read it.
  add_library(impetus_engine OBJECT EXCLUDE_FROM_ALL)
  set_target_properties(impetus_engine PROPERTIES AUTOMOC OFF)
else()
  add_executable(impetus_engine)
endif()
impetus_target(impetus_engine FOLDERS engine)
target_link_libraries(impetus_engine PRIVATE impetus::core nlohmann_json::nlohmann_json)
if(NOT EMSCRIPTEN)
  return()
endif()

set_target_properties(impetus_engine PROPERTIES SUFFIX .wasm)
# Above -O1 the link runs wasm-opt, and conda-forge's is too old for its Emscripten.
target_link_options(impetus_engine PRIVATE -O1 -g0 --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB
                    -sEXPORTED_FUNCTIONS=_engineInbox,_engineAnswer -sERROR_ON_UNDEFINED_SYMBOLS=0
                    -sWARN_ON_UNDEFINED_SYMBOLS=0 -sASSERTIONS=0)

find_program(NODE node REQUIRED)
find_program(NPM NAMES npm.cmd npm REQUIRED)
set(packages "${PROJECT_SOURCE_DIR}/node_modules/.package-lock.json")
add_custom_command(OUTPUT "${packages}" COMMAND "${NPM}" ci --no-audit --no-fund --ignore-scripts
                   DEPENDS "${PROJECT_SOURCE_DIR}/package-lock.json" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
file(GLOB scripts CONFIGURE_DEPENDS page/*.ts)
set(player "${PROJECT_BINARY_DIR}/player.js")
add_custom_command(OUTPUT "${player}" COMMAND "${NODE}" bundle.mjs $<TARGET_FILE:impetus_engine> "${player}"
                   DEPENDS impetus_engine bundle.mjs ${scripts} "${packages}"
                   WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM)
add_custom_target(player ALL DEPENDS "${player}")
