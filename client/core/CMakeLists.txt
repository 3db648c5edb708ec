gloam_library(gloam_client gloam_protocol gloam_net gloam_render m)
