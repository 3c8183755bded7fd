# The project's own targets get these warnings; users' targets inherit none of them.
function(conceptlearn_enable_warnings name)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${name} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow)
  endif()
endfunction()

function(conceptlearn_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE conceptlearn::compiled)
  conceptlearn_enable_warnings(${name})
endfunction()

# Tests and examples take far longer to compile than to run, since the optimised library does their
# work. They keep their assertions.
function(conceptlearn_compile_quickly name)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${name} PRIVATE "$<$<CONFIG:Release>:-O0;-UNDEBUG>")
  endif()
endfunction()
