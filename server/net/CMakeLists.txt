gloam_library(gloam_hub gloam_game gloam_store gloam_net)
