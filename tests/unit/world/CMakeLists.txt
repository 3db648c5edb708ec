gloam_tests(world gloam_world)
