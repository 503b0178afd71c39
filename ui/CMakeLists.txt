add_compile_options($<$<CONFIG:Release>:${TESSERA_LIGHT_OPTIMISATION}>)
foreach(folder print session widgets plots pages explore deliver window)
    add_subdirectory(${folder})
endforeach()
