set(CMAKE_AUTOMOC ON)
tessera_module(session PUBLIC tessera_io Qt6::Gui)
