tessera_tests(tessera_io Qt6::Sql rapidcheck)
