gloam_tests(release gloam_sim)
add_dependencies(release_data_test gloam-server gloam-admin gloam-bots)
