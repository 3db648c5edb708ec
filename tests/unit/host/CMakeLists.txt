gloam_tests(host gloam_sim gloam_daemon)
target_link_options(host_calendar_test PRIVATE -Wl,--wrap=clock_gettime)
target_link_options(host_stall_test PRIVATE -Wl,--wrap=clock_now)
