# In layers: a folder links, and includes, only folders above it.
foreach(folder base table numeric prepare evaluate cluster ensemble explain choice study io report views)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    endif()
endforeach()
