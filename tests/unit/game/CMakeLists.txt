gloam_tests(game gloam_store)
