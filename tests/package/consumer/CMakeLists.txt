cmake_minimum_required(VERSION 3.24)
project(consumer LANGUAGES CXX)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(conceptlearn GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(conceptlearn)
elseif(SUBDIRECTORY)
  add_subdirectory(${SUBDIRECTORY} conceptlearn)
else()
  find_package(conceptlearn 0.1 REQUIRED)
  find_package(conceptlearn 0.2 REQUIRED) # A second call must not define the targets again.
endif()

add_executable(templates_only templates_only.cpp)
target_link_libraries(templates_only PRIVATE conceptlearn::conceptlearn)

add_executable(compiled EXCLUDE_FROM_ALL main.cpp learn_model.cpp)
target_link_libraries(compiled PRIVATE conceptlearn::compiled)

get_target_property(sources conceptlearn::compiled SOURCES)
get_target_property(definitions conceptlearn::compiled INTERFACE_COMPILE_DEFINITIONS)
if(NOT sources MATCHES "/data.cpp" OR NOT definitions STREQUAL "CONCEPTLEARN_SEPARATE_COMPILATION")
  message(FATAL_ERROR "conceptlearn::compiled has sources '${sources}' and defines '${definitions}'")
endif()

get_target_property(options conceptlearn::conceptlearn INTERFACE_COMPILE_OPTIONS)
if(options OR CMAKE_BUILD_TYPE OR CONCEPTLEARN_BUILD_TESTS OR CONCEPTLEARN_BUILD_EXAMPLES)
  message(FATAL_ERROR "conceptlearn imposed its own settings on this project")
endif()
