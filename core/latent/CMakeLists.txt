tessera_module(latent PUBLIC tessera_evaluate PRIVATE PkgConfig::HIGHWAY)
