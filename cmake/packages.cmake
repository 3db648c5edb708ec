# The Debian packages that `cpack` makes, one for each component.
set(GLOAM_MAINTAINER "Gloam" CACHE STRING "The packages' Maintainer field")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT ${GLOAM_MAINTAINER})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "co-operative first-person maze game")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/tidy_package.cmake)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME gloam-server)
set(CPACK_DEBIAN_SERVER_PACKAGE_DEPENDS passwd)
set(CPACK_DEBIAN_SERVER_DESCRIPTION
  "The dedicated server and its systemd service, with gloam-admin to manage it\nand gloam-bots to test it.")
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA PREPEND ${PROJECT_SOURCE_DIR}/deploy/debian/)

set(CPACK_DEBIAN_RELAY_PACKAGE_NAME gloam-relay)
set(CPACK_DEBIAN_RELAY_PACKAGE_DEPENDS passwd)
set(CPACK_DEBIAN_RELAY_DESCRIPTION
  "The relay and its systemd service. It lets players reach games whose hosts\ncannot forward a port.")
set(CPACK_DEBIAN_RELAY_PACKAGE_CONTROL_EXTRA postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_RELAY_PACKAGE_CONTROL_EXTRA PREPEND ${PROJECT_SOURCE_DIR}/deploy/debian/relay/)

set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME gloam)
set(CPACK_DEBIAN_CLIENT_PACKAGE_DEPENDS fonts-wqy-microhei)
set(CPACK_DEBIAN_CLIENT_PACKAGE_RECOMMENDS "fonts-noto-core, fonts-noto-color-emoji")
set(CPACK_DEBIAN_CLIENT_PACKAGE_SUGGESTS gloam-server)
set(CPACK_DEBIAN_CLIENT_DESCRIPTION "The desktop game: play alone, host a game for friends, or join a server.")

include(CPack)
