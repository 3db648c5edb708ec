gloam_library(gloam_trials gloam_sim gloam_bots)
gloam_program(bench-games gloam_trials)
