tessera_module(views PUBLIC tessera_campaign tessera_choice tessera_score tessera_report)
target_compile_options(tessera_views PRIVATE $<$<CONFIG:Release>:${TESSERA_LIGHT_OPTIMISATION}>)
