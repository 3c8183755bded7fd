# Defines conceptlearn::compiled, which builds the library's non-template code once. The source tree
# and the installed package both call this, so it is always compiled with the user's own flags.
option(CONCEPTLEARN_UNITY_BUILD "Compile conceptlearn::compiled as one unit for each directory" ON)

function(conceptlearn_add_compiled include_directory)
  add_library(conceptlearn_compiled STATIC EXCLUDE_FROM_ALL)
  add_library(conceptlearn::compiled ALIAS conceptlearn_compiled)
  target_link_libraries(conceptlearn_compiled PUBLIC conceptlearn::conceptlearn)
  target_compile_definitions(conceptlearn_compiled PUBLIC CONCEPTLEARN_SEPARATE_COMPILATION)
  set_target_properties(conceptlearn_compiled PROPERTIES UNITY_BUILD ${CONCEPTLEARN_UNITY_BUILD}
                        UNITY_BUILD_MODE GROUP CXX_SCAN_FOR_MODULES OFF)
  if(BUILD_SHARED_LIBS)
    set_target_properties(conceptlearn_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()

  file(GLOB headers CONFIGURE_DEPENDS RELATIVE "${include_directory}"
       "${include_directory}/conceptlearn/*/impl/*.hpp")
  foreach(header IN LISTS headers)
    string(REGEX MATCH "^conceptlearn/([a-z]+)/impl/(.*)\\.hpp$" match ${header})
    set(directory ${CMAKE_MATCH_1})
    set(source "${CMAKE_CURRENT_BINARY_DIR}/conceptlearn_compiled/${directory}_${CMAKE_MATCH_2}.cpp")
    file(CONFIGURE OUTPUT "${source}" CONTENT "#include <${header}>\n")
    target_sources(conceptlearn_compiled PRIVATE "${source}")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${directory})
  endforeach()
endfunction()
