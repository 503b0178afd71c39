find_package(ICU REQUIRED COMPONENTS uc i18n)
pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(FREEXL REQUIRED IMPORTED_TARGET freexl)
find_library(LIBCSV csv REQUIRED)
tessera_module(import PUBLIC tessera_table
    PRIVATE Qt6::Core Qt6::Sql ICU::uc ICU::i18n PkgConfig::LIBZIP PkgConfig::FREEXL ${LIBCSV})
