gloam_subfolders()
gloam_library(gloam_game gloam_behaviours)
