tessera_tests(tessera_commands Qt6::Sql rapidcheck)
