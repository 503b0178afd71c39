tessera_module(examples PUBLIC tessera_table)
