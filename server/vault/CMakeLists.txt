gloam_subfolders()
gloam_library(gloam_vault gloam_solver gloam_options gloam_world)

# The examples that hosts copy are also the built-in rules. Each mode's row names its file.
file(GLOB rules_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.ini)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${rules_files})
set(rows "")
foreach(file ${rules_files})
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  string(APPEND rows "{\"${file}\", (const char[]){${bytes} 0}},\n")
endforeach()
file(CONFIGURE OUTPUT built_in_rules.inc CONTENT "${rows}")
target_include_directories(gloam_vault PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
