# An installed package is used first; otherwise a pinned release is fetched.
include(FetchContent)

# The target that each package defines, its minimum version, its repository and its tag.
set(conceptlearn_fmt fmt::fmt 9 fmtlib/fmt 11.2.0)
set(conceptlearn_Catch2 Catch2::Catch2 2.13 catchorg/Catch2 v3.7.1)
set(conceptlearn_CLI11 CLI11::CLI11 2.1 CLIUtils/CLI11 v2.5.0)
set(conceptlearn_nlohmann_json nlohmann_json::nlohmann_json 3.10 nlohmann/json v3.12.0)
set(conceptlearn_utf8proc utf8proc 2 JuliaStrings/utf8proc v2.10.0)

function(conceptlearn_require name)
  list(POP_FRONT conceptlearn_${name} target min_version repository tag)
  if(TARGET ${target})
    return()
  endif()

  if(name STREQUAL "utf8proc") # Distributions ship it with no CMake package.
    find_path(UTF8PROC_INCLUDE_DIR utf8proc.h)
    find_library(UTF8PROC_LIBRARY utf8proc)
    if(UTF8PROC_INCLUDE_DIR AND UTF8PROC_LIBRARY)
      add_library(utf8proc UNKNOWN IMPORTED GLOBAL)
      set_target_properties(utf8proc PROPERTIES IMPORTED_LOCATION ${UTF8PROC_LIBRARY}
                            INTERFACE_INCLUDE_DIRECTORIES ${UTF8PROC_INCLUDE_DIR})
      return()
    endif()
  else()
    # Catch2 calls a newer major version incompatible, so the version is compared here.
    find_package(${name} QUIET GLOBAL)
    if(${name}_FOUND AND ${name}_VERSION VERSION_LESS min_version)
      message(FATAL_ERROR "${name} ${${name}_VERSION} is older than ${min_version}. Install a newer "
                          "one, or pass -DCMAKE_DISABLE_FIND_PACKAGE_${name}=ON to fetch one.")
    elseif(${name}_FOUND)
      return()
    endif()
  endif()

  message(STATUS "${name} is not installed: fetching ${tag}")
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(FMT_INSTALL ${PROJECT_IS_TOP_LEVEL}) # An installed conceptlearn needs it beside it.
  set(FMT_SYSTEM_HEADERS ON)
  set(JSON_SystemInclude ON)
  set(UTF8PROC_INSTALL OFF)
  FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository}.git
                       GIT_TAG ${tag} GIT_SHALLOW ON)
  FetchContent_MakeAvailable(${name})
endfunction()
