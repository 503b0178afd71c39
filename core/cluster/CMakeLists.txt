tessera_module(cluster PUBLIC tessera_latent)
