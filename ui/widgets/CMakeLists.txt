tessera_module(widgets PUBLIC tessera_session Qt6::Widgets)
