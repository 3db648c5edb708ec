gloam_require(libpng)
add_compile_definitions(REFERENCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/reference")
gloam_library(gloam_render_studio gloam_render)
gloam_tests(render gloam_render_studio gloam_client PkgConfig::libpng)
