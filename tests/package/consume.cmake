# Builds and runs the programs of consumer/, in a subdirectory of the current directory.
#
#   METHOD      find_package, fetch_content, add_subdirectory or pkg_config
#   BUILD       the library's build directory, to install from
#   FULL_BUILD  also compile the library's definitions, and run the programs that need them
#   WITH_TOOL   expect the tool in the installation
#   COMPILER, PREFIXES, LINKER_FLAGS  as in the library's build
cmake_minimum_required(VERSION 3.24)

get_filename_component(source ${CMAKE_CURRENT_LIST_DIR}/../.. ABSOLUTE)
set(consumer ${CMAKE_CURRENT_LIST_DIR}/consumer)
set(output_directory ${CMAKE_CURRENT_BINARY_DIR}/${METHOD})
set(prefix "${output_directory}/moved elsewhere")

function(run_command)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# Installs and then moves the installation to `prefix`, to prove that it is relocatable.
function(install_library)
  run_command(${CMAKE_COMMAND} --install ${BUILD} --prefix ${output_directory}/installed)
  file(RENAME ${output_directory}/installed ${prefix})
  if(WITH_TOOL AND NOT EXISTS ${prefix}/bin/conceptlearn)
    message(FATAL_ERROR "bin/conceptlearn was not installed")
  endif()
endfunction()

# Commits the library's current files, whether or not the checkout has committed them.
function(create_repository directory)
  file(COPY ${source}/CMakeLists.txt ${source}/cmake ${source}/include DESTINATION ${directory})
  set(git git -C ${directory} -c user.name=test -c user.email=test@example.invalid
          -c commit.gpgsign=false)
  run_command(${git} init --quiet --initial-branch=main)
  run_command(${git} add .)
  run_command(${git} commit --quiet --message=test)
endfunction()

function(consume_with_cmake location_option)
  set(build ${output_directory}/build)
  execute_process(
    COMMAND ${CMAKE_COMMAND} -S ${consumer} -B ${build} "${location_option}"
            -DCMAKE_CXX_COMPILER=${COMPILER} "-DCMAKE_PREFIX_PATH=${PREFIXES}"
            "-DCMAKE_EXE_LINKER_FLAGS=${LINKER_FLAGS}"
    COMMAND_ERROR_IS_FATAL ANY)
  run_command(${CMAKE_COMMAND} --build ${build})
  run_command(${build}/templates_only)
  if(FULL_BUILD)
    run_command(${CMAKE_COMMAND} --build ${build} --target compiled)
    run_command(${build}/compiled)
  endif()
endfunction()

function(query_pkg_config variable)
  execute_process(COMMAND pkg-config ${ARGN} conceptlearn OUTPUT_VARIABLE output
                  COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(output UNIX_COMMAND "${output}")
  set(${variable} "${output}" PARENT_SCOPE)
endfunction()

function(compile_and_run name)
  query_pkg_config(flags --cflags --libs)
  separate_arguments(linker_flags UNIX_COMMAND "${LINKER_FLAGS}")
  run_command(${COMPILER} -std=c++20 ${ARGN} ${flags} ${linker_flags} -o ${output_directory}/${name})
  run_command(${output_directory}/${name})
endfunction()

function(consume_with_pkg_config)
  set(ENV{PKG_CONFIG_PATH} "${prefix}/share/pkgconfig:$ENV{PKG_CONFIG_PATH}")
  foreach(dependency_prefix IN LISTS PREFIXES)
    set(ENV{PKG_CONFIG_PATH} "$ENV{PKG_CONFIG_PATH}:${dependency_prefix}/lib/pkgconfig")
  endforeach()
  compile_and_run(templates_only ${consumer}/templates_only.cpp)

  query_pkg_config(library_source --variable=source)
  if(NOT EXISTS "${library_source}")
    message(FATAL_ERROR "conceptlearn.pc names the source '${library_source}', which is missing")
  endif()
  if(FULL_BUILD)
    # Two files that include everything: a definition that is not inline fails to link.
    set(files ${consumer}/main.cpp ${consumer}/learn_model.cpp)
    compile_and_run(header_only ${files})
    compile_and_run(compiled -DCONCEPTLEARN_SEPARATE_COMPILATION ${files} ${library_source})
  endif()
endfunction()

file(REMOVE_RECURSE ${output_directory})
if(METHOD STREQUAL "find_package")
  install_library()
  consume_with_cmake(-Dconceptlearn_ROOT=${prefix})
elseif(METHOD STREQUAL "fetch_content")
  create_repository(${output_directory}/origin)
  consume_with_cmake(-DREPOSITORY=file://${output_directory}/origin)
elseif(METHOD STREQUAL "add_subdirectory")
  consume_with_cmake(-DSUBDIRECTORY=${source})
elseif(METHOD STREQUAL "pkg_config")
  install_library()
  consume_with_pkg_config()
else()
  message(FATAL_ERROR "unknown METHOD '${METHOD}'")
endif()
