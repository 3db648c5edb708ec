gloam_library(gloam_sim gloam_server gloam_kit)
