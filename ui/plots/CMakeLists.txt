tessera_module(plots PUBLIC tessera_widgets PRIVATE Qt6::Charts)
