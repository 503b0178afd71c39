tessera_module(explore PUBLIC tessera_pages)
