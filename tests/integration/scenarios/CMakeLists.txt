gloam_tests(scenario gloam_sim)
