gloam_subfolders()
gloam_library(gloam_server gloam_host)
gloam_program(gloam-server gloam_server gloam_daemon)
