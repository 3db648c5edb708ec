gloam_require(libpng)
gloam_require(jansson)
gloam_library(gloam_tools gloam_client gloam_render gloam_options PkgConfig::libpng PkgConfig::jansson)
