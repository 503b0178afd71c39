tessera_module(table PUBLIC tessera_base)
