# Another project uses the library in each supported way. These runs build none of the library's
# definitions; `.ci/run package` repeats them with FULL_BUILD.
set(methods find_package fetch_content add_subdirectory)
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(fmt_pc QUIET fmt)
  if(fmt_pc_FOUND)
    list(APPEND methods pkg_config)
  endif()
endif()

foreach(method IN LISTS methods)
  add_test(NAME package.${method}
           COMMAND ${CMAKE_COMMAND} -DMETHOD=${method} -DBUILD=${PROJECT_BINARY_DIR}
                   -DCOMPILER=${CMAKE_CXX_COMPILER} "-DPREFIXES=${CMAKE_PREFIX_PATH}"
                   -DWITH_TOOL=${CONCEPTLEARN_BUILD_EXAMPLES}
                   "-DLINKER_FLAGS=${CMAKE_EXE_LINKER_FLAGS}"
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/consume.cmake)
endforeach()
