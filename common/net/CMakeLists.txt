gloam_library(gloam_net gloam_crypto)
