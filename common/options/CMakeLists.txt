gloam_library(gloam_options gloam_os)
