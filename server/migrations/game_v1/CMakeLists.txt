gloam_require(libutf8proc)
gloam_library(gloam_game_v1 gloam_world PkgConfig::libutf8proc)
