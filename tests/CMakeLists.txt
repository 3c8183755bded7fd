option(CONCEPTLEARN_TEST_AS_USER "Test the manual's programs and the installed package" ON)

conceptlearn_require(Catch2)
conceptlearn_require(nlohmann_json)

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
# Omits the try block of each assertion; an unexpected exception still fails its test case.
target_compile_definitions(test_support INTERFACE CATCH_CONFIG_FAST_COMPILE)
# The export tests compile and run generated code.
target_compile_definitions(
  test_support INTERFACE HOST_COMPILER="$<IF:$<BOOL:${CMAKE_CROSSCOMPILING}>,c++,${CMAKE_CXX_COMPILER}>")
get_target_property(catch_target_type Catch2::Catch2 TYPE)
if(catch_target_type STREQUAL "INTERFACE_LIBRARY")
  set(catch_major 2)
else()
  set(catch_major 3)
endif()
target_compile_definitions(test_support INTERFACE CONCEPTLEARN_CATCH_MAJOR=${catch_major})
# Version 2 may come without a compiled main, or with one for the host only.
if(catch_major EQUAL 2 AND (CMAKE_CROSSCOMPILING OR NOT TARGET Catch2::Catch2WithMain))
  add_library(catch_main STATIC support/main.cpp)
  target_compile_options(catch_main PRIVATE -O0)
  target_link_libraries(catch_main PUBLIC Catch2::Catch2)
  target_link_libraries(test_support INTERFACE catch_main)
else()
  target_link_libraries(test_support INTERFACE Catch2::Catch2WithMain)
endif()

# Catch2, fmt and the standard headers are parsed once for all the test programs.
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(test_precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
target_link_libraries(test_precompiled PRIVATE conceptlearn::conceptlearn test_support)
target_precompile_headers(test_precompiled PRIVATE support/precompiled.hpp)
conceptlearn_enable_warnings(test_precompiled)
conceptlearn_compile_quickly(test_precompiled)

# One program for each directory, compiled as one unit so that templates are instantiated once.
function(conceptlearn_test name)
  conceptlearn_program(${name}_test ${ARGN})
  conceptlearn_compile_quickly(${name}_test)
  set_target_properties(${name}_test PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_precompile_headers(${name}_test REUSE_FROM test_precompiled)
  target_link_libraries(${name}_test PRIVATE test_support nlohmann_json::nlohmann_json)
  add_test(NAME ${name} COMMAND ${name}_test WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

# compact/ stands apart from rules/: its unoptimised copies of internal functions would replace the
# library's at link time.
foreach(directory io rules compact lattice mining evaluate hypothesis data core)
  file(GLOB sources CONFIGURE_DEPENDS ${directory}/*_test.cpp)
  if(sources)
    conceptlearn_test(${directory} ${sources})
  endif()
endforeach()
conceptlearn_test(allocation allocation_test.cpp)

if(TARGET parquet_rules)
  conceptlearn_test(duckdb arrow/duckdb_test.cpp)
  target_link_libraries(duckdb_test PRIVATE duckdb_table)
  add_dependencies(duckdb_test parquet_rules)
  set_property(SOURCE arrow/duckdb_test.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
  set_property(SOURCE arrow/duckdb_test.cpp PROPERTY COMPILE_DEFINITIONS
                                                     PARQUET_RULES_PATH="$<TARGET_FILE:parquet_rules>")
endif()

if(TARGET conceptlearn_cli)
  add_subdirectory(cli)
endif()
if(CONCEPTLEARN_TEST_AS_USER)
  add_subdirectory(docs)
  add_subdirectory(package)
endif()
