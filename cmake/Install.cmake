# Unless a directory is given as an absolute path, every installed path is relative to the file that names it,
# so the installation can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS segdist EXPORT segdist INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(SEGDIST_BUILD_STATIC)
  install(TARGETS segdist_static EXPORT segdist INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endif()
if(SEGDIST_BUILD_SHARED AND WIN32)
  install(FILES ${module_definition} TYPE LIB)
endif()
install(DIRECTORY include/segdist TYPE INCLUDE)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/segdist)
install(EXPORT segdist NAMESPACE segdist:: FILE segdist-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(segdist-config-version.cmake COMPATIBILITY SameMajorVersion)
configure_file(cmake/segdist-config.cmake.in segdist-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/segdist-config.cmake ${PROJECT_BINARY_DIR}/segdist-config-version.cmake
        DESTINATION ${package_dir})

if(IS_ABSOLUTE "${CMAKE_INSTALL_LIBDIR}")
  # The file's own place says nothing of the prefix, which `cmake --install --prefix` may yet change.
  set(pc_prefix [[@CMAKE_INSTALL_PREFIX@]])
else()
  file(RELATIVE_PATH up_to_prefix /prefix/${CMAKE_INSTALL_LIBDIR}/pkgconfig /prefix)
  string(REGEX REPLACE "/$" "" pc_prefix "\${pcfiledir}/${up_to_prefix}")
endif()
# Appending an absolute path replaces what came before it.
set(pc_libdir "\${prefix}")
set(pc_includedir "\${prefix}")
cmake_path(APPEND pc_libdir "${CMAKE_INSTALL_LIBDIR}")
cmake_path(APPEND pc_includedir "${CMAKE_INSTALL_INCLUDEDIR}")
if(SEGDIST_BUILD_SHARED)
  set(pc_libs "-lsegdist")
else()
  get_target_property(static_name segdist_static OUTPUT_NAME)
  set(pc_libs "-l${static_name} ${system_flags}")
endif()
set(pc_file ${PROJECT_BINARY_DIR}/segdist.pc)
configure_file(pkgconfig/segdist.pc.in ${pc_file}.in @ONLY)
install(CODE "configure_file([[${pc_file}.in]] [[${pc_file}]] @ONLY)")
install(FILES ${pc_file} DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
