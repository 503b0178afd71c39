tessera_tests(tessera_base)
