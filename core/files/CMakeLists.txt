pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET libzip)
tessera_module(files PUBLIC tessera_base Qt6::Core PRIVATE PkgConfig::LIBZIP)
