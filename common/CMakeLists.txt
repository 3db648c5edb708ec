gloam_subfolders()
