gloam_require(libsodium)
gloam_library(gloam_crypto gloam_os PkgConfig::libsodium)
