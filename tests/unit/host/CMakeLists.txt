gloam_tests(host gloam_sim gloam_service)
