add_library(gloam_sound_stage STATIC stage.c)
target_link_libraries(gloam_sound_stage PUBLIC gloam_sound)
gloam_tests(sound gloam_sound_stage gloam_sim Threads::Threads)
