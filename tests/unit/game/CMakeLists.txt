gloam_tests(game gloam_game)
