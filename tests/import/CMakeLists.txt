tessera_tests(tessera_io Qt6::Sql rapidcheck)
set_source_files_properties(held_port.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
