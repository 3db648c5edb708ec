gloam_program(bench-vaults gloam_vault)
