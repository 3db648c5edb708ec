gloam_subfolders()
gloam_library(gloam_migrations gloam_game_v1 gloam_game)
