tessera_module(sql PUBLIC tessera_study)
target_compile_options(tessera_sql PRIVATE $<$<CONFIG:Release>:${TESSERA_LIGHT_OPTIMISATION}>)
