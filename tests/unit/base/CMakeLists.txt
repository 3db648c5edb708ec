add_library(gloam_base_samples STATIC sample_program.c scratch.c)
target_link_libraries(gloam_base_samples PUBLIC gloam_test_support)
gloam_tests(base gloam_base_samples m)
