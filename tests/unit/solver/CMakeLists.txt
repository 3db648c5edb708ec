gloam_tests(solver gloam_solver)
