tessera_module(io PUBLIC tessera_views tessera_files)
target_compile_options(tessera_io PRIVATE $<$<CONFIG:Release>:${TESSERA_LIGHT_OPTIMISATION}>)
