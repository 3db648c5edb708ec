add_subdirectory(support)
add_subdirectory(unit/world)
