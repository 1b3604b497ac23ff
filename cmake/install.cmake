# Installs the library, its headers and the programs. Nothing installed names the prefix, so it
# can be moved.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/clsift)
set(kernel_dir ${CMAKE_INSTALL_DATADIR}/clsift/cl_kernels)

install(TARGETS clsift EXPORT clsift-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/clsift TYPE INCLUDE)
install(DIRECTORY cl_kernels/clsift DESTINATION ${kernel_dir})

if(CLSIFT_BUILD_TOOLS)
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  foreach(program IN LISTS clsift_program_targets)
    set_target_properties(${program} PROPERTIES INSTALL_RPATH "${clsift_origin}/${bin_to_lib}")
    install(TARGETS ${program})
  endforeach()
endif()

install(EXPORT clsift-targets NAMESPACE clsift:: DESTINATION ${package_dir})
configure_package_config_file(cmake/clsift-config.cmake.in clsift-config.cmake
                              INSTALL_DESTINATION ${package_dir} PATH_VARS kernel_dir)
write_basic_package_version_file(clsift-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/clsift-config.cmake
              ${PROJECT_BINARY_DIR}/clsift-config-version.cmake DESTINATION ${package_dir})

set(pc_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_to_include ${pc_dir} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH pc_to_data ${pc_dir} ${CMAKE_INSTALL_FULL_DATADIR})
configure_file(cmake/clsift.pc.in clsift.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/clsift.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_VENDOR clsift)
  set(CPACK_PACKAGE_CONTACT "The clsift project" CACHE STRING "The maintainer of the .deb")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd, ocl-icd-opencl-dev")
  include(CPack)
endif()
