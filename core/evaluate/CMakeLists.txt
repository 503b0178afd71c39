tessera_module(evaluate PUBLIC tessera_numeric)
