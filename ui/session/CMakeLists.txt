set(CMAKE_AUTOMOC ON)
tessera_module(session PUBLIC tessera_project Qt6::Gui)
