tessera_module(campaign PUBLIC tessera_study)
