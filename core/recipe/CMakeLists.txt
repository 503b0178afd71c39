tessera_module(recipe PUBLIC tessera_goal tessera_import)
