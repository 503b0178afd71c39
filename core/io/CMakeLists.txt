tessera_module(io PUBLIC tessera_views Qt6::Core)
target_compile_options(tessera_io PRIVATE $<$<CONFIG:Release>:${TESSERA_LIGHT_OPTIMISATION}>)
