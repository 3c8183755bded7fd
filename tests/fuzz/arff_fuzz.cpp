#include <conceptlearn/io/arff.hpp>

#include "table_harness.hpp"

void fuzz_input(std::string_view input) { fuzz_table(input, conceptlearn::parse_arff); }
