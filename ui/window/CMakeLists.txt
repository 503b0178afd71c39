tessera_module(window PUBLIC tessera_explore tessera_deliver tessera_examples)
target_compile_definitions(tessera_window PRIVATE TESSERA_VERSION="${PROJECT_VERSION}")
qt_add_resources(tessera_window icons PREFIX / BASE ../../resources FILES ../../resources/tessera.svg)
