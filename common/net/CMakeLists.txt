gloam_require(libenet)
gloam_require(libsodium)
gloam_library(gloam_net gloam_base PkgConfig::libenet PkgConfig::libsodium Threads::Threads)
