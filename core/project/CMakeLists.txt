tessera_module(project PUBLIC tessera_io)
target_compile_options(tessera_project PRIVATE $<$<CONFIG:Release>:${TESSERA_LIGHT_OPTIMISATION}>)
