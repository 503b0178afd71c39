tessera_module(wording PUBLIC tessera_explain)
target_compile_options(tessera_wording PRIVATE $<$<CONFIG:Release>:${TESSERA_LIGHT_OPTIMISATION}>)
