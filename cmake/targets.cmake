find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# Finds a system library by its pkg-config name and offers it as PkgConfig::<name>.
function(gloam_require name)
  if(NOT TARGET PkgConfig::${name})
    pkg_check_modules(${name} REQUIRED IMPORTED_TARGET GLOBAL ${name})
  endif()
endfunction()

# Makes the current folder's sources, less main.c, a library that links the remaining arguments.
function(gloam_library name)
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# Makes the current folder's main.c a program that links the remaining arguments.
function(gloam_program name)
  add_executable(${name} main.c)
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

# Makes each *_test.c in the current folder a test, <prefix>.<subject>, that links the remaining arguments.
function(gloam_tests prefix)
  file(GLOB sources CONFIGURE_DEPENDS *_test.c)
  foreach(source ${sources})
    get_filename_component(file ${source} NAME_WE)
    string(REGEX REPLACE "_test$" "" subject ${file})
    set(target ${prefix}_${file})
    add_executable(${target} ${source})
    target_link_libraries(${target} PRIVATE gloam_test_support ${ARGN})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    add_test(NAME ${prefix}.${subject} COMMAND ${target})
    set_tests_properties(${prefix}.${subject} PROPERTIES TIMEOUT 600)
  endforeach()
endfunction()

# Adds each folder directly below the current one that has a CMakeLists.txt, less those named.
function(gloam_subfolders)
  file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
  foreach(list ${lists})
    get_filename_component(folder ${list} DIRECTORY)
    if(NOT folder IN_LIST ARGN)
      add_subdirectory(${folder})
    endif()
  endforeach()
endfunction()
