gloam_library(gloam_recording gloam_store gloam_recording_format)

# A recording names its rules by a digest of the files that decide what happens and what is written of it.
set(rule_folders common/content common/world common/protocol/recording server/game server/vault)
list(TRANSFORM rule_folders PREPEND ${PROJECT_SOURCE_DIR}/)
list(TRANSFORM rule_folders APPEND /*)
file(GLOB_RECURSE rule_files CONFIGURE_DEPENDS ${rule_folders})
list(FILTER rule_files INCLUDE REGEX "\\.(c|h|def|ini)$")
list(APPEND rule_files ${CMAKE_CURRENT_SOURCE_DIR}/capture.c ${PROJECT_SOURCE_DIR}/server/store/formats.c)
add_custom_command(OUTPUT rules_digest.c
  COMMAND ${CMAKE_COMMAND} "-DFILES=${rule_files}" -P ${CMAKE_CURRENT_SOURCE_DIR}/rules_digest.cmake
  DEPENDS ${rule_files} rules_digest.cmake
  VERBATIM)
target_sources(gloam_recording PRIVATE rules_digest.c)
