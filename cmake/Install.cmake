# Every installed path is relative to the file that names it, so the installation can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS segdist segdist_static EXPORT segdist INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/segdist TYPE INCLUDE)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/segdist)
install(EXPORT segdist NAMESPACE segdist:: FILE segdist-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(segdist-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/segdist-config.cmake ${PROJECT_BINARY_DIR}/segdist-config-version.cmake
        DESTINATION ${package_dir})

set(pc_dir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${pc_dir} OUTPUT_VARIABLE pc_prefix)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
           OUTPUT_VARIABLE pc_libdir)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
           OUTPUT_VARIABLE pc_includedir)
configure_file(pkgconfig/segdist.pc.in segdist.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/segdist.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
