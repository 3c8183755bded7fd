#include <algorithm>
#include <charconv>
#include <memory>

#include <conceptlearn/data/cell.hpp>

#include "values.hpp"

namespace tool {

std::size_t parse_count(std::string_view text, std::string_view flag) {
  std::size_t count = 0;
  const char* const last = text.data() + text.size();
  const auto [end, status] = std::from_chars(std::to_address(text.begin()), last, count);
  if (status != std::errc{} || end != last)
    throw_usage_error("{} must be a whole number, 0 or more, not '{}'", flag, text);
  return count;
}

double parse_number(std::string_view text, std::string_view flag) {
  if (const auto number = cl::cell(text).number()) return *number;
  throw_usage_error("{} must be a number, not '{}'", flag, text);
}

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> items;
  do {
    items.emplace_back(text.substr(0, text.find(',')));
    text.remove_prefix(std::min(items.back().size() + 1, text.size()));
  } while (!text.empty());
  return items;
}

}  // namespace tool
