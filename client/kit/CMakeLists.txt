gloam_library(gloam_kit gloam_admin gloam_bot gloam_server gloam_tools)
gloam_program(gloam-bots gloam_kit)
