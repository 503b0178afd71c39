add_library(tessera_options INTERFACE)
target_include_directories(tessera_options INTERFACE ${PROJECT_SOURCE_DIR})
# Qt's `emit` macro clashes with oneTBB.
target_compile_definitions(tessera_options INTERFACE QT_NO_KEYWORDS EIGEN_DONT_PARALLELIZE)
# The kernels' widest registers must not straddle two cache lines.
target_compile_definitions(tessera_options INTERFACE EIGEN_MAX_ALIGN_BYTES=64 EIGEN_MAX_STATIC_ALIGN_BYTES=16)
if(NOT MSVC)
    target_compile_options(tessera_options INTERFACE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast -Wnon-virtual-dtor
        -Woverloaded-virtual -Wimplicit-fallthrough -Wno-missing-field-initializers -fno-math-errno
        # GCC 12 reports faults inside std::string that are not there (GCC bugs 105329 and 80635).
        $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>
        # Clang takes libstdc++ 12 to task for what its stable sort calls.
        $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endif()

# For folders without hot loops, which then build in half the time.
set(TESSERA_LIGHT_OPTIMISATION $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)

# tessera_module(NAME [PUBLIC libraries...] [PRIVATE libraries...]): this folder's files as the library tessera_NAME.
function(tessera_module name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
    add_library(tessera_${name} STATIC ${sources})
    target_link_libraries(tessera_${name} PUBLIC tessera_options ${ARGN})
    # Highway includes such a file once for each instruction set, so it cannot share a translation unit.
    file(GLOB kernels CONFIGURE_DEPENDS *_simd.cpp)
    set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
