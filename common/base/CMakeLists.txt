gloam_library(gloam_base)
