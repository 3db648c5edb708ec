find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# Each library's least version, by its pkg-config name.
set(GLOAM_LIBRARIES
  cmocka>=1.1.5
  fontconfig>=2.13.1
  freetype2>=23.4 # FreeType 2.10.4.
  fribidi>=1.0.8
  harfbuzz>=2.7.4
  jansson>=2.13
  libenet>=1.3.17
  libevent_core>=2.1.12
  libevent_extra>=2.1.12
  libpng>=1.6.37
  libsodium>=1.0.18
  libsystemd>=247
  libutf8proc>=2.5.0
  libzstd>=1.4.0
  miniupnpc>=2.2.1
  sdl2>=2.0.22
  sqlite3>=3.37.0
  x11>=1.7)

# Finds a library of the table above, and offers it as PkgConfig::<name>.
function(gloam_require name)
  set(wanted ${GLOAM_LIBRARIES})
  list(FILTER wanted INCLUDE REGEX "^${name}>=")
  if(NOT wanted)
    message(FATAL_ERROR "State the least version of ${name} in cmake/libraries.cmake")
  endif()
  if(NOT TARGET PkgConfig::${name})
    pkg_check_modules(${name} REQUIRED IMPORTED_TARGET GLOBAL ${wanted})
  endif()
endfunction()
