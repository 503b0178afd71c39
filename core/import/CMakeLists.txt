find_package(ICU REQUIRED COMPONENTS uc i18n)
pkg_check_modules(FREEXL REQUIRED IMPORTED_TARGET freexl)
pkg_check_modules(LIBPQ REQUIRED IMPORTED_TARGET libpq)
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)
find_library(LIBCSV csv REQUIRED)
tessera_module(import PUBLIC tessera_table
    PRIVATE tessera_files Qt6::Sql ICU::uc ICU::i18n PkgConfig::FREEXL PkgConfig::LIBPQ PkgConfig::SQLITE ${LIBCSV})
