tessera_module(score PUBLIC tessera_study)
