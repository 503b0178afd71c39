tessera_module(choice PUBLIC tessera_study)
