include(CMakeFindDependencyMacro)
find_dependency(fmt 9)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/conceptlearn-targets.cmake")

# Unity groups and file(CONFIGURE) need CMake 3.18; older versions get the header-only target alone.
if(NOT TARGET conceptlearn::compiled AND CMAKE_VERSION VERSION_GREATER_EQUAL 3.18)
  cmake_policy(VERSION 3.18...3.24)
  include("${CMAKE_CURRENT_LIST_DIR}/compiled.cmake")
  get_target_property(conceptlearn_INCLUDE_DIR conceptlearn::conceptlearn
                      INTERFACE_INCLUDE_DIRECTORIES)
  conceptlearn_add_compiled("${conceptlearn_INCLUDE_DIR}")
endif()
