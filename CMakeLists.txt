cmake_minimum_required(VERSION 3.19)
project(gloam VERSION 0.1.0 DESCRIPTION "A co-operative first-person maze game" LANGUAGES C)

option(GLOAM_DESKTOP "Build the desktop client, which needs SDL2" ON)
option(GLOAM_TESTS "Build the tests, which need cmocka" ON)
option(GLOAM_STRICT "Treat warnings as errors" OFF)
set(GLOAM_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/compiler.cmake)
include(cmake/libraries.cmake)
include(cmake/targets.cmake)

add_subdirectory(common)
add_subdirectory(server)
add_subdirectory(client)

include(cmake/install.cmake)
include(cmake/packages.cmake)

if(GLOAM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
