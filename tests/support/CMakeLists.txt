gloam_require(cmocka)
gloam_library(gloam_test_support gloam_world gloam_options PkgConfig::cmocka)
target_compile_definitions(gloam_test_support PUBLIC
  GLOAM_SOURCE_DIR="${PROJECT_SOURCE_DIR}" GLOAM_BIN_DIR="${PROJECT_BINARY_DIR}/bin")
