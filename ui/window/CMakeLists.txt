tessera_module(window PUBLIC tessera_explore tessera_deliver tessera_examples)
target_compile_definitions(tessera_window PRIVATE TESSERA_VERSION="${PROJECT_VERSION}")
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*)
qt_add_resources(tessera_window manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR} FILES ${manual} ${PROJECT_SOURCE_DIR}/README.md)
