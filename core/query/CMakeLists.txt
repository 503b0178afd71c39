tessera_module(query PUBLIC tessera_table PRIVATE tessera_import)
target_compile_options(tessera_query PRIVATE $<$<CONFIG:Release>:${TESSERA_LIGHT_OPTIMISATION}>)
