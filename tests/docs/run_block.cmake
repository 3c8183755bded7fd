# Runs one block of the manual, and compares its output with the file EXPECTED if there is one.
# It runs in a copy of the example data, so that the files it writes stay out of the checkout.
cmake_minimum_required(VERSION 3.24)

file(REMOVE_RECURSE ${NAME})
file(COPY ${ROOT}/examples/data DESTINATION ${NAME}/examples)
execute_process(COMMAND ${PROGRAM} ${NAME} WORKING_DIRECTORY ${NAME} OUTPUT_VARIABLE output
                COMMAND_ERROR_IS_FATAL ANY)
if(EXPECTED)
  file(READ ${EXPECTED} expected_output)
  string(REGEX REPLACE "\n+$" "" expected_output "${expected_output}")
  string(REGEX REPLACE "\n+$" "" output "${output}")
  if(NOT output STREQUAL expected_output)
    message("The page shows:\n${expected_output}\n\nThe program prints:\n${output}\n")
    message(FATAL_ERROR "${NAME} does not print what its page shows")
  endif()
endif()
