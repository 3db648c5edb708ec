set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_definitions(_GNU_SOURCE GLOAM_VERSION="${PROJECT_VERSION}")

# Assertions stay on in every build: they are cheap, and a stopped server beats a corrupted save.
add_compile_options(-UNDEBUG)

add_compile_options(
  -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wundef
  -Wformat=2 -Wwrite-strings -Wcast-qual)
if(GLOAM_STRICT)
  add_compile_options(-Werror)
endif()

if(GLOAM_SANITIZE)
  add_compile_options(-fsanitize=${GLOAM_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -g)
  add_link_options(-fsanitize=${GLOAM_SANITIZE})
endif()
