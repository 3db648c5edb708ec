gloam_program(bench-wardens gloam_sim gloam_kit)
