# Offers ENet as gloam_enet. The game supplies ENet's system layer, in common/net/enet_platform.c.
set(GLOAM_ENET_SOURCE "" CACHE PATH "ENet's source folder, to build in place of using the system's library")

if(GLOAM_ENET_SOURCE)
  set(parts callbacks compress host list packet peer protocol)
  list(TRANSFORM parts REPLACE ".+" "${GLOAM_ENET_SOURCE}/\\0.c")
  add_library(gloam_enet STATIC ${parts})
  target_include_directories(gloam_enet SYSTEM PUBLIC ${GLOAM_ENET_SOURCE}/include)
  # It reads fields at any alignment.
  target_compile_options(gloam_enet PRIVATE -w -fno-sanitize=undefined)
else()
  gloam_require(libenet)
  add_library(gloam_enet INTERFACE)
  target_link_libraries(gloam_enet INTERFACE PkgConfig::libenet)
endif()

if(NOT GLOAM_ENET_SOURCE AND NOT CMAKE_CROSSCOMPILING)
  try_run(GLOAM_ENET_CHECK_STATUS GLOAM_ENET_CHECK_BUILT ${PROJECT_BINARY_DIR}/enet-check
    ${CMAKE_CURRENT_LIST_DIR}/enet_check.c LINK_LIBRARIES PkgConfig::libenet)
  if(NOT GLOAM_ENET_CHECK_STATUS EQUAL 0)
    message(FATAL_ERROR "This system's ENet library cannot use Gloam's sockets. Use deploy/quickstart, or unpack "
      "ENet's source and give -DGLOAM_ENET_SOURCE=FOLDER.")
  endif()
endif()
