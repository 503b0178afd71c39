tessera_module(print PUBLIC tessera_project Qt6::Gui)

find_path(INTER_FOLDER Inter-Regular.otf PATHS /usr/share/fonts/opentype/inter NO_CMAKE_FIND_ROOT_PATH REQUIRED)
# The system's own, which has Debian's fontTools.
find_program(FONT_PYTHON python3 HINTS /usr/bin REQUIRED)
foreach(weight Regular Bold)
    set(font ${CMAKE_CURRENT_BINARY_DIR}/Inter-${weight}.otf)
    add_custom_command(OUTPUT ${font} DEPENDS ${PROJECT_SOURCE_DIR}/resources/tabular_font.py
        COMMAND ${FONT_PYTHON} ${PROJECT_SOURCE_DIR}/resources/tabular_font.py ${INTER_FOLDER}/Inter-${weight}.otf ${font})
    list(APPEND fonts ${font})
endforeach()
qt_add_resources(tessera_print fonts PREFIX /fonts BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${fonts} OPTIONS --no-compress)
