gloam_library(gloam_trials gloam_sim gloam_kit)
gloam_program(bench-games gloam_trials)
