add_library(gloam_reach_support STATIC reach.c internet.c)
target_link_libraries(gloam_reach_support PUBLIC gloam_client gloam_test_support)
add_dependencies(gloam_reach_support gloam-server gloam-admin gloam-bots gloam-relay)
gloam_tests(reach gloam_reach_support)
