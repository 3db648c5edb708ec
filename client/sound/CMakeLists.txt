gloam_library(gloam_sound gloam_client m)
