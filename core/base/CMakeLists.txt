find_package(TBB REQUIRED)
pkg_check_modules(HIGHWAY_SORT REQUIRED IMPORTED_TARGET libhwy-contrib libhwy)
tessera_module(base PUBLIC fmt::fmt PRIVATE TBB::tbb PkgConfig::HIGHWAY_SORT)
