gloam_tests(vault gloam_vault)
target_sources(vault_filling_test PRIVATE checker.c)
target_sources(vault_report_test PRIVATE ${PROJECT_SOURCE_DIR}/server/daemon/vaults_report.c)
