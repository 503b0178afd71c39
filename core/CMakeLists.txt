# In layers: a folder links, and includes, only folders above it.
foreach(folder base table files import query formula schema numeric forecast prepare evaluate latent cluster ensemble explain wording predict
        segment goal recipe study campaign score sql choice examples report views io project)
    add_subdirectory(${folder})
endforeach()
