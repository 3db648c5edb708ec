gloam_subfolders()
gloam_library(gloam_server gloam_admin_commands)
gloam_program(gloam-server gloam_server gloam_daemon)
