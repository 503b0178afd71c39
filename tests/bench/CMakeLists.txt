add_executable(window_bench window_bench.cpp)
target_link_libraries(window_bench PRIVATE tessera_window Qt6::Test)

add_executable(kernel_bench kernel_bench.cpp)
target_link_libraries(kernel_bench PRIVATE tessera_numeric)
# The loop that finds the processor's limit must use its widest registers.
target_compile_options(kernel_bench PRIVATE -march=native -mprefer-vector-width=512)
