find_library(LIBMETIS metis REQUIRED)
tessera_module(ensemble PUBLIC tessera_cluster PRIVATE ${LIBMETIS})
