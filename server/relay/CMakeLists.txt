gloam_library(gloam_relay gloam_service gloam_net gloam_options)
gloam_program(gloam-relay gloam_relay)
