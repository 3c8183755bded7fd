conceptlearn_require(CLI11)
conceptlearn_require(nlohmann_json)
conceptlearn_require(utf8proc)
find_package(Iconv REQUIRED)

# CLI11 is not worth the time to optimize it. The linker keeps the first copy of a template, so this
# unit is an archive that comes last, and its unoptimized copies do not replace the library's.
add_library(conceptlearn_cli_parser STATIC command_line/parser.cpp)
target_compile_features(conceptlearn_cli_parser PRIVATE cxx_std_20)
target_compile_definitions(conceptlearn_cli_parser PRIVATE CONCEPTLEARN_VERSION="${PROJECT_VERSION}")
target_link_libraries(conceptlearn_cli_parser PRIVATE CLI11::CLI11)
conceptlearn_enable_warnings(conceptlearn_cli_parser)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/parser\\.cpp$")
conceptlearn_program(conceptlearn_cli ${sources})
target_link_libraries(conceptlearn_cli PRIVATE conceptlearn_cli_parser nlohmann_json::nlohmann_json
                                               utf8proc Iconv::Iconv)
# As one unit, the library's headers are parsed once and not for each command.
set_target_properties(conceptlearn_cli PROPERTIES OUTPUT_NAME conceptlearn
                      UNITY_BUILD ${CONCEPTLEARN_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(conceptlearn_cli_parser PRIVATE -O0)
  set_source_files_properties(system/json.cpp PROPERTIES COMPILE_OPTIONS -Og)
endif()
install(TARGETS conceptlearn_cli)
