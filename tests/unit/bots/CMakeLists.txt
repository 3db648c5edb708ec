gloam_tests(bots gloam_kit gloam_sim)
