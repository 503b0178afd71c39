# In layers: a folder links, and includes, only folders above it.
foreach(folder base table import numeric prepare evaluate cluster ensemble explain segment study choice examples report views io)
    add_subdirectory(${folder})
endforeach()
