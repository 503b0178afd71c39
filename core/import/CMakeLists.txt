find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(ZLIB REQUIRED)
pkg_check_modules(LIBGSF REQUIRED IMPORTED_TARGET libgsf-1)
pkg_check_modules(LIBPQ REQUIRED IMPORTED_TARGET libpq)
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)
find_package(pugixml REQUIRED)
find_library(READSTAT readstat REQUIRED)
tessera_module(import PUBLIC tessera_table
    PRIVATE tessera_files ICU::uc ICU::i18n PkgConfig::LIBGSF PkgConfig::LIBPQ PkgConfig::SQLITE ZLIB::ZLIB
    pugixml::pugixml ${READSTAT})
