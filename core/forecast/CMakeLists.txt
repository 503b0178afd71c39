pkg_check_modules(NLOPT REQUIRED IMPORTED_TARGET nlopt)
tessera_module(forecast PUBLIC tessera_formula Eigen3::Eigen PRIVATE PkgConfig::NLOPT)
