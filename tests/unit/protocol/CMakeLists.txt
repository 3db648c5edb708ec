gloam_tests(protocol gloam_protocol)
