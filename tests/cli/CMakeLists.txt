# The tool from end to end, as a user's shell runs it.
file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
conceptlearn_test(cli ${sources})
target_compile_definitions(cli_test PRIVATE TOOL_DIRECTORY="$<TARGET_FILE_DIR:conceptlearn_cli>"
                                            DATA_DIRECTORY="${PROJECT_SOURCE_DIR}/examples/data")
add_dependencies(cli_test conceptlearn_cli)
