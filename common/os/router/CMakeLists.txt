gloam_require(miniupnpc)
# It has no file for pkg-config.
find_library(NATPMP_LIBRARY natpmp REQUIRED)
gloam_library(gloam_router gloam_os PkgConfig::miniupnpc ${NATPMP_LIBRARY})
