gloam_library(gloam_bots gloam_client)
gloam_program(gloam-bots gloam_bots)
