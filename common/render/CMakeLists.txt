gloam_library(gloam_render gloam_world m Threads::Threads)
