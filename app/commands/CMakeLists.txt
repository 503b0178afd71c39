tessera_module(commands PUBLIC tessera_print tessera_sql tessera_examples)
target_compile_definitions(tessera_commands PRIVATE TESSERA_VERSION="${PROJECT_VERSION}")
target_compile_options(tessera_commands PRIVATE $<$<CONFIG:Release>:${TESSERA_LIGHT_OPTIMISATION}>)
