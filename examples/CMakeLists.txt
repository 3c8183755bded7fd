# Each example is one file, and runs from the repository root.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  conceptlearn_program(${name} ${source})
  conceptlearn_compile_quickly(${name})
  add_test(NAME example.${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

add_subdirectory(cli)
add_subdirectory(parquet)
