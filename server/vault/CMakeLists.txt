gloam_subfolders()
gloam_library(gloam_vault gloam_solver gloam_options gloam_world)

# The example that hosts copy is also the built-in default.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS vault-rules.ini)
file(READ vault-rules.ini bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(CONFIGURE OUTPUT default_rules.inc CONTENT "${bytes}\n")
target_include_directories(gloam_vault PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
