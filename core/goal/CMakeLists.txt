tessera_module(goal PUBLIC tessera_segment)
