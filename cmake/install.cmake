include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/conceptlearn)
write_basic_package_version_file(conceptlearn-config-version.cmake
                                 COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

install(DIRECTORY include/conceptlearn TYPE INCLUDE)
install(TARGETS conceptlearn EXPORT conceptlearn-targets)
install(EXPORT conceptlearn-targets NAMESPACE conceptlearn:: DESTINATION ${package_dir})
install(FILES cmake/conceptlearn-config.cmake cmake/compiled.cmake
              ${PROJECT_BINARY_DIR}/conceptlearn-config-version.cmake DESTINATION ${package_dir})
install(FILES LICENSE TYPE DOC)

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
           BASE_DIRECTORY ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig OUTPUT_VARIABLE relative_include_dir)
configure_file(cmake/conceptlearn.pc.in conceptlearn.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/conceptlearn.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
