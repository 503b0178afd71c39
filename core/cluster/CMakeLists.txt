tessera_module(cluster PUBLIC tessera_evaluate)
