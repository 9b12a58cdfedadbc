add_executable(impetus)
impetus_target(impetus FOLDERS .)
target_link_libraries(impetus PRIVATE impetus_ui)
set_target_properties(impetus PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
