tessera_module(formula PUBLIC tessera_query PRIVATE tessera_import)
