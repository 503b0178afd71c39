tessera_module(explain PUBLIC tessera_prepare)
