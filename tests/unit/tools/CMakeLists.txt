gloam_tests(tools gloam_tools)
