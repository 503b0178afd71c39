tessera_tests(tessera_query tessera_import Qt6::Sql)
