tessera_module(print PUBLIC tessera_project Qt6::Gui PRIVATE Qt6::Svg)
