find_package(TBB REQUIRED)
tessera_module(base PUBLIC fmt::fmt PRIVATE TBB::tbb)
