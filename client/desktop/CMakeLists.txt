gloam_program(gloam gloam_tools)
