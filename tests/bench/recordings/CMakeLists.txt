gloam_program(bench-recordings gloam_sim)
