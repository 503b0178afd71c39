set(CMAKE_AUTOMOC ON)
# Nothing here is a hot loop, and Qt's templates are slow to optimise.
add_compile_options($<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)
foreach(folder print widgets plots session pages window)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    endif()
endforeach()
