tessera_module(pages PUBLIC tessera_plots)
