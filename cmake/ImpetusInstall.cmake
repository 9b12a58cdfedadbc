set(CPACK_PACKAGE_NAME impetus)
set(CPACK_PACKAGE_VENDOR "The Impetus project")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}")
# The player is built apart, and perhaps after this was configured.
function(impetus_install_player destination)
  set(player "${PROJECT_SOURCE_DIR}/build-web/player.js")
  install(FILES "${player}" DESTINATION "${destination}" OPTIONAL)
  install(CODE "if(NOT EXISTS [[${player}]])
    message(WARNING [[This will export no web pages. To include the player, first run scripts/web.]])
  endif()")
endfunction()

if(IMPETUS_BUNDLE)
  include(cmake/ImpetusBundle.cmake)
  return()
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/impetus")
install(TARGETS impetus_core EXPORT impetus-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY core/include/impetus TYPE INCLUDE)
install(EXPORT impetus-targets NAMESPACE impetus:: DESTINATION "${package_folder}")
write_basic_package_version_file(impetus-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/impetus-config.cmake "${PROJECT_BINARY_DIR}/impetus-config-version.cmake"
        DESTINATION "${package_folder}")

if(NOT IMPETUS_BUILD_APP)
  return()
endif()

# A Qt from outside the system's folders must still be found after installing.
set_target_properties(impetus PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS impetus)
impetus_install_player("${CMAKE_INSTALL_DATADIR}/impetus")
# The program holds its lessons. These copies are for teachers to start their own from.
install(DIRECTORY resources/lessons DESTINATION "${CMAKE_INSTALL_DATADIR}/impetus" FILES_MATCHING PATTERN "*.json")
install(DIRECTORY resources/languages DESTINATION "${CMAKE_INSTALL_DATADIR}/impetus")
install(FILES resources/icons/impetus.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
install(FILES resources/desktop/impetus.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES resources/desktop/org.impetus.Impetus.metainfo.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/metainfo")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS resources/desktop/impetus.1)
file(ARCHIVE_CREATE OUTPUT "${PROJECT_BINARY_DIR}/impetus.1.gz" PATHS "${PROJECT_SOURCE_DIR}/resources/desktop/impetus.1"
     FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
install(FILES "${PROJECT_BINARY_DIR}/impetus.1.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/impetus")
install(FILES README.md CHANGELOG.md CONTRIBUTING.md DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/impetus" OPTIONAL)
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/impetus" RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DESCRIPTION "Runs one scene of mechanics under several integrators, with live charts beside
the exact answer. It has lessons on drag, orbits, friction, impacts and joints,
fits scenes to measured data, and exports plots, hand-outs and web pages.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Plugins and fonts are loaded while running, so dpkg-shlibdeps does not see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, qt6-svg-plugins, qt6-translations-l10n")
include(CPack)
