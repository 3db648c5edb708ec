# Run by cpack on the staged files. Debian wants man pages compressed, and modes that owe nothing to the umask.
file(GLOB_RECURSE pages ${CPACK_TEMPORARY_DIRECTORY}/*.6)
execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND chmod -R u=rwX,go=rX,g-s ${CPACK_TEMPORARY_DIRECTORY} COMMAND_ERROR_IS_FATAL ANY)
