gloam_program(bench-hunters gloam_game)
