gloam_program(bench-relay-joins gloam_reach_support)
