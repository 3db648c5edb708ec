gloam_library(gloam_bot gloam_client)
