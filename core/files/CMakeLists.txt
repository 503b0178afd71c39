pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET libzip)
find_package(ZLIB REQUIRED)
tessera_module(files PUBLIC tessera_base Qt6::Core PRIVATE PkgConfig::LIBZIP ZLIB::ZLIB)
