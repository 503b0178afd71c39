include(GNUInstallDirs)
# So that it finds the serial OpenBLAS.
set_target_properties(tessera PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS tessera)
install(FILES resources/tessera.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES resources/tessera.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES resources/tessera.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES resources/tessera.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tessera)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tessera)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME tessera)
set(CPACK_PACKAGE_CONTACT "The Tessera project")
set(CPACK_PACKAGE_DESCRIPTION "Finds, tests and explains customer segments, and exports reports and scoring queries.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, and so is not found from the program's symbols.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libopenblas0-serial, qt6-qpa-plugins, qt6-wayland, fonts-dejavu-core, fonts-noto-core, fonts-wqy-microhei")
include(CPack)
