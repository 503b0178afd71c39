find_package(TBB REQUIRED)
pkg_check_modules(HIGHWAY_SORT REQUIRED IMPORTED_TARGET libhwy-contrib libhwy)
find_package(ICU REQUIRED COMPONENTS uc)
tessera_module(base PUBLIC fmt::fmt PRIVATE ICU::uc TBB::tbb PkgConfig::HIGHWAY_SORT)
# The system's headers define names that clash with ours.
set_source_files_properties(platform.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(tessera_base PRIVATE $<$<PLATFORM_ID:Windows>:ws2_32>)
