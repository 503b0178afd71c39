find_package(TBB REQUIRED)
pkg_check_modules(HIGHWAY_SORT REQUIRED IMPORTED_TARGET libhwy-contrib libhwy)
find_package(ICU REQUIRED COMPONENTS uc)
tessera_module(base PUBLIC fmt::fmt PRIVATE ICU::uc TBB::tbb PkgConfig::HIGHWAY_SORT)
