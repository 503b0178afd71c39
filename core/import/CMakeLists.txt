find_package(ICU REQUIRED COMPONENTS uc i18n)
pkg_check_modules(FREEXL REQUIRED IMPORTED_TARGET freexl)
find_library(LIBCSV csv REQUIRED)
tessera_module(import PUBLIC tessera_table
    PRIVATE tessera_files Qt6::Sql ICU::uc ICU::i18n PkgConfig::FREEXL ${LIBCSV})
