# What `cmake --install` puts where, in three components: server, relay and client.
include(GNUInstallDirs)

set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

# Installs what a program prints for an option. A cross build has no way to run the program, and goes without.
function(gloam_install_printed component program option path)
  if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    return()
  endif()
  get_filename_component(name ${path} NAME)
  get_filename_component(folder ${path} DIRECTORY)
  set(file ${generated}/${name})
  add_custom_command(OUTPUT ${file}
    COMMAND ${program} ${option} > ${file}.part
    COMMAND ${CMAKE_COMMAND} -E rename ${file}.part ${file}
    DEPENDS ${program} VERBATIM)
  target_sources(${component}-files PRIVATE ${file})
  install(FILES ${file} DESTINATION ${folder} COMPONENT ${component})
endfunction()

# Installs programs with their man pages and completion. The target <component>-files builds all that it installs.
function(gloam_component component)
  add_custom_target(${component}-files ALL)
  add_dependencies(${component}-files ${ARGN})
  install(TARGETS ${ARGN} COMPONENT ${component})
  foreach(program ${ARGN})
    gloam_install_printed(${component} ${program} --print-man ${CMAKE_INSTALL_MANDIR}/man6/${program}.6)
    gloam_install_printed(${component} ${program} --print-completion
      ${CMAKE_INSTALL_DATADIR}/bash-completion/completions/${program})
  endforeach()
endfunction()

set(docs ${CMAKE_INSTALL_DATAROOTDIR}/doc/gloam-server)
gloam_component(server gloam-server gloam-bots gloam-admin)
# Not among the docs, which small systems leave out: the package makes the service's settings from it.
gloam_install_printed(server gloam-server --print-example-config ${CMAKE_INSTALL_DATADIR}/gloam-server/server.ini)
install(FILES deploy/systemd/gloam-server.service DESTINATION lib/systemd/system COMPONENT server)
install(FILES docs/administration.md docs/agones.md docs/bots.md docs/control.md docs/deploying.md docs/hosting.md
  docs/recordings.md docs/relay.md docs/scripts.md docs/storage.md docs/vault-rules.md DESTINATION ${docs} COMPONENT server)
install(FILES server/clients/confusables/LICENSE RENAME confusables-license DESTINATION ${docs} COMPONENT server)
install(FILES docs/images/vault.svg DESTINATION ${docs}/images COMPONENT server)
install(FILES server/vault/vault-rules.ini server/vault/expedition-rules.ini
        DESTINATION ${docs}/examples COMPONENT server)
install(DIRECTORY examples/ DESTINATION ${docs}/examples COMPONENT server PATTERN run EXCLUDE
  PATTERN __pycache__ EXCLUDE PATTERN gloam-failures EXCLUDE)
install(PROGRAMS examples/run DESTINATION ${docs}/examples COMPONENT server)

gloam_component(relay gloam-relay)
gloam_install_printed(relay gloam-relay --print-example-config ${CMAKE_INSTALL_DATADIR}/gloam-relay/relay.ini)
install(FILES deploy/systemd/gloam-relay.service DESTINATION lib/systemd/system COMPONENT relay)
install(FILES docs/relay.md DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/gloam-relay COMPONENT relay)

if(GLOAM_DESKTOP)
  set(docs ${CMAKE_INSTALL_DATAROOTDIR}/doc/gloam)
  gloam_component(client gloam)
  gloam_install_printed(client gloam --print-example-config ${docs}/examples/settings.ini)
  install(FILES server/clients/confusables/LICENSE RENAME confusables-license DESTINATION ${docs} COMPONENT client)
  install(FILES docs/playing.md DESTINATION ${docs} COMPONENT client)
  install(DIRECTORY docs/images DESTINATION ${docs} COMPONENT client FILES_MATCHING PATTERN *.jpg)
  install(FILES deploy/desktop/gloam.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT client)
  install(FILES deploy/desktop/gloam.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
    COMPONENT client)
endif()
