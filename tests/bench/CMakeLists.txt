foreach(tool window_bench tour_pictures)
    add_executable(${tool} ${tool}.cpp)
    target_link_libraries(${tool} PRIVATE tessera_window Qt6::Test)
    target_compile_options(${tool} PRIVATE ${TESSERA_LIGHT_OPTIMISATION})
endforeach()

add_executable(kernel_bench kernel_bench.cpp)
target_link_libraries(kernel_bench PRIVATE tessera_numeric)
# The loop that finds the processor's limit must use its widest registers.
target_compile_options(kernel_bench PRIVATE -march=native -mprefer-vector-width=512)
