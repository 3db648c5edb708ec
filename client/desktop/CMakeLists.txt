gloam_require(sdl2)
gloam_require(freetype2)
gloam_require(harfbuzz)
gloam_require(fribidi)
gloam_require(fontconfig)
gloam_require(x11)
gloam_require(libutf8proc)

file(GLOB_RECURSE fonts /usr/share/fonts/wqy-microhei.ttc /usr/local/share/fonts/wqy-microhei.ttc)
list(APPEND fonts /usr/share/fonts/truetype/wqy/wqy-microhei.ttc)
list(GET fonts 0 font)
set(GLOAM_FONT ${font} CACHE FILEPATH "The font for names and chat, unless the player names another")

gloam_library(gloam_desktop gloam_bot gloam_server gloam_sound gloam_tools PkgConfig::sdl2 PkgConfig::freetype2
  PkgConfig::harfbuzz PkgConfig::fribidi PkgConfig::fontconfig PkgConfig::x11 PkgConfig::libutf8proc Threads::Threads m)
file(GLOB parts CONFIGURE_DEPENDS */*.c)
target_sources(gloam_desktop PRIVATE ${parts})
set_source_files_properties(platform/system_fonts.c PROPERTIES COMPILE_DEFINITIONS GLOAM_FONT="${GLOAM_FONT}")
gloam_program(gloam gloam_desktop)
