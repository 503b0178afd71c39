tessera_module(predict PUBLIC tessera_explain)
