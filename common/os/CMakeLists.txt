gloam_require(jansson)
gloam_library(gloam_os gloam_base PkgConfig::jansson Threads::Threads)
gloam_subfolders()
