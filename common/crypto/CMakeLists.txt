gloam_require(libenet)
gloam_require(libsodium)
gloam_library(gloam_crypto gloam_os PkgConfig::libenet PkgConfig::libsodium)
