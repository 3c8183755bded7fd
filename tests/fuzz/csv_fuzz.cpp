#include <conceptlearn/io/csv.hpp>

#include "table_harness.hpp"

void try_input(std::string_view input) { try_table(input, conceptlearn::parse_csv); }
