find_path(ARMADILLO_HEADERS armadillo REQUIRED)
# By its own path, whichever one the system prefers: a threaded OpenBLAS dies of Ctrl-C, and hangs under `ulimit -v`.
find_library(SERIAL_LAPACK NAMES openblas lapack PATH_SUFFIXES openblas-serial REQUIRED)
pkg_check_modules(HIGHWAY REQUIRED IMPORTED_TARGET GLOBAL libhwy)
tessera_module(numeric PUBLIC tessera_base Eigen3::Eigen PRIVATE PkgConfig::HIGHWAY ${SERIAL_LAPACK})
target_include_directories(tessera_numeric SYSTEM PRIVATE ${ARMADILLO_HEADERS})
