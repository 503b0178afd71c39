set(CMAKE_AUTOMOC ON)
add_custom_target(tests)
find_package(rapidcheck REQUIRED)

add_library(tessera_test_support OBJECT support/main.cpp)
target_link_libraries(tessera_test_support PUBLIC tessera_base Qt6::Test Qt6::Widgets)
if(MINGW)
    # Without any optimisation GCC initialises an inline variable differently, and this linker mixes the two ways.
    target_compile_options(tessera_test_support PUBLIC -Og)
    set(drive_under_wine Z:)
else()
    target_compile_options(tessera_test_support PUBLIC $<$<CONFIG:Release>:-O0>)
endif()
target_compile_definitions(tessera_test_support PUBLIC TESSERA_SOURCE_DIR="${drive_under_wine}${PROJECT_SOURCE_DIR}")

# tessera_tests(libraries...): this folder's test classes as one program, test_FOLDER.
function(tessera_tests)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(test_${name} ${sources})
    target_link_libraries(test_${name} PRIVATE tessera_test_support ${ARGN})
    add_dependencies(tests test_${name})
    add_test(NAME ${name} COMMAND test_${name})
    # rapidcheck draws a new seed each time unless it is given one.
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
