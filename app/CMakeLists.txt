add_subdirectory(commands)
add_executable(tessera main.cpp)
target_link_libraries(tessera PRIVATE tessera_commands tessera_window)
set_target_properties(tessera PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
