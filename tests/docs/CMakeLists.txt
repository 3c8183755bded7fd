# Every ```cpp block of README.md and docs/ is a program and a test. A ```text block directly after
# it is the output that it must give.
#
# Each executable costs seconds, so blocks with the same library includes share one, each in its own
# namespace. A block that needs the global namespace or returns a status gets its own executable.

# Sets `before` and `after` to the text around the first `delimiter`. With no delimiter, `after` is empty.
function(split_at text delimiter)
  string(FIND "${text}" "${delimiter}" at)
  string(SUBSTRING "${text}" 0 ${at} head)
  set(tail "")
  if(at GREATER_EQUAL 0)
    string(LENGTH "${delimiter}" length)
    math(EXPR at "${at} + ${length}")
    string(SUBSTRING "${text}" ${at} -1 tail)
  endif()
  set(before "${head}" PARENT_SCOPE)
  set(after "${tail}" PARENT_SCOPE)
endfunction()

# Does not touch an unchanged file, so that it is not compiled again.
function(write_if_changed name text)
  file(CONFIGURE OUTPUT ${name} CONTENT "@text@" @ONLY)
endfunction()

# Adds the block `code` to its executable, whose name is set in `program`.
function(add_block name code)
  if(code MATCHES "template <>|return [0-9]|EXIT_" OR NOT code MATCHES "int main\\(\\) {")
    set(program docs_${name})
    set(${program}_code "${code}" PARENT_SCOPE)
  else()
    string(REGEX MATCHALL "#include <[^>]*>" includes "${code}")
    list(JOIN includes "\n" include_lines)
    list(FILTER includes INCLUDE REGEX "<conceptlearn/")
    string(MD5 hash "${includes}")
    string(SUBSTRING ${hash} 0 8 hash)
    set(program docs_${hash})
    string(REPLACE "int main() {" "void run() {" code "${code}")
    string(REGEX REPLACE "#include <[^>]*>" "" code "${code}")
    set(${program}_code "${${program}_code}${include_lines}\nnamespace ${name} {\n${code}\n}\n"
        PARENT_SCOPE)
    set(${program}_calls
        "${${program}_calls}  if (std::string_view(argv[1]) == \"${name}\") ${name}::run();\n"
        PARENT_SCOPE)
  endif()
  set(program ${program} PARENT_SCOPE)
endfunction()

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(programs "")
foreach(page IN LISTS pages)
  cmake_path(GET page STEM stem)
  string(MAKE_C_IDENTIFIER ${stem} stem)
  file(READ ${page} text)
  set(number 0)
  split_at("${text}" "\n```cpp\n")
  while(NOT after STREQUAL "")
    math(EXPR number "${number} + 1")
    set(name ${stem}_${number})
    split_at("${after}" "\n```")
    add_block(${name} "${before}")
    list(APPEND programs ${program})

    set(expected "")
    if(after MATCHES "^\n+```text\n")
      split_at("${after}" "```text\n")
      split_at("${after}" "```")
      set(expected ${CMAKE_CURRENT_BINARY_DIR}/${name}.txt)
      file(WRITE ${expected} "${before}")
    endif()
    add_test(NAME docs.${name}
             COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${program}> -DNAME=${name}
                     -DEXPECTED=${expected} -DROOT=${PROJECT_SOURCE_DIR}
                     -P ${CMAKE_CURRENT_SOURCE_DIR}/run_block.cmake)
    split_at("${after}" "\n```cpp\n")
  endwhile()
endforeach()

add_custom_target(docs_programs)
list(REMOVE_DUPLICATES programs)
foreach(program IN LISTS programs)
  if(DEFINED ${program}_calls)
    string(APPEND ${program}_code
           "#include <string_view>\nint main(int, char** argv) {\n${${program}_calls}}")
  endif()
  write_if_changed(${program}.cpp "${${program}_code}\n")
  conceptlearn_program(${program} ${CMAKE_CURRENT_BINARY_DIR}/${program}.cpp)
  target_link_libraries(${program} PRIVATE nlohmann_json::nlohmann_json)
  target_compile_options(${program} PRIVATE -O0)
  add_dependencies(docs_programs ${program})
endforeach()
