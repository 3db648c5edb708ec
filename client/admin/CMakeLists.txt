gloam_library(gloam_admin gloam_client)
gloam_program(gloam-admin gloam_admin)
