gloam_require(jansson)
gloam_require(libutf8proc)
gloam_library(gloam_base PkgConfig::jansson PkgConfig::libutf8proc)
