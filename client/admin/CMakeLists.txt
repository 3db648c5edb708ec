gloam_library(gloam_admin gloam_client gloam_options)
gloam_program(gloam-admin gloam_admin)
