gloam_library(gloam_kit gloam_bot gloam_options)
gloam_program(gloam-bots gloam_kit)
