tessera_module(print PUBLIC tessera_io Qt6::Gui PRIVATE Qt6::Svg)
