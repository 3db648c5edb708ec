add_library(gloam_relay_rig STATIC rig.c)
target_link_libraries(gloam_relay_rig PUBLIC gloam_relay)
gloam_tests(relay gloam_relay_rig gloam_client)
