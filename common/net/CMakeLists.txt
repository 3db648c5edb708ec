include(${PROJECT_SOURCE_DIR}/cmake/enet.cmake)
gloam_library(gloam_net gloam_crypto gloam_enet)
