gloam_require(libevent_core)
gloam_require(libevent_extra)
gloam_require(libsystemd)
gloam_library(gloam_service gloam_net PkgConfig::libevent_extra PkgConfig::libevent_core PkgConfig::libsystemd)
