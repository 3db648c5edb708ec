gloam_program(bench-soak gloam_sim)
