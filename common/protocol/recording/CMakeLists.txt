gloam_require(jansson)
gloam_require(libzstd)
gloam_library(gloam_recording_format gloam_protocol PkgConfig::jansson PkgConfig::libzstd)
