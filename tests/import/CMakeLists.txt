tessera_tests(tessera_io rapidcheck)
