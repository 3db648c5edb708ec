gloam_require(sqlite3)
gloam_library(gloam_store gloam_game gloam_migrations gloam_net PkgConfig::sqlite3)
add_subdirectory(recording)
