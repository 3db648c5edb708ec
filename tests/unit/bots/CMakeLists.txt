gloam_tests(bots gloam_bots gloam_sim)
