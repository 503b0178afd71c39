pkg_check_modules(XLSXWRITER REQUIRED IMPORTED_TARGET xlsxwriter)
tessera_module(report PUBLIC tessera_table PRIVATE tessera_files Qt6::Core PkgConfig::XLSXWRITER)
target_compile_options(tessera_report PRIVATE $<$<CONFIG:Release>:${TESSERA_LIGHT_OPTIMISATION}>)
