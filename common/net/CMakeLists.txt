gloam_require(libenet)
gloam_library(gloam_net gloam_crypto PkgConfig::libenet)
