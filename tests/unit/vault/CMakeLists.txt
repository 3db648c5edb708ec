gloam_tests(vault gloam_vault)
target_sources(vault_filling_test PRIVATE checker.c random_rules.c)
target_sources(vault_party_test PRIVATE checker.c random_rules.c)
target_sources(vault_report_test PRIVATE ${PROJECT_SOURCE_DIR}/server/daemon/vaults_report.c)
