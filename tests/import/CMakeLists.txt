tessera_tests(tessera_io Qt6::Sql rapidcheck)
target_link_libraries(test_import PRIVATE $<$<PLATFORM_ID:Windows>:ws2_32>)
set_source_files_properties(held_port.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
