if(TARGET gloam_desktop)
  gloam_tests(router gloam_desktop_driver gloam_home_router)
endif()
