add_library(gloam_net_rig STATIC rig.c)
target_link_libraries(gloam_net_rig PUBLIC gloam_kit gloam_test_support)
gloam_tests(net gloam_net_rig)
