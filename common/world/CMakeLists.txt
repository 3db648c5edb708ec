gloam_library(gloam_world gloam_base)
