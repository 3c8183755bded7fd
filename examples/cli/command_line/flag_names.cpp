#include <algorithm>
#include <array>
#include <optional>

#include "flag_names.hpp"

namespace tool {
namespace {

struct flag_name {
  std::string_view option;  ///< With its value, if the flag implies one.
  std::string_view flag;
};

constexpr auto flag_names = std::to_array<flag_name>({
    // Reading.
    {"counts", "--counts"},
    {"dates", "--dates"},
    {"dates = date_order::day_first", "--dates day-first"},
    {"dates = date_order::month_first", "--dates month-first"},
    {"decimal", "--decimal"},
    {"has_target = false", "--no-target"},
    {"header = false", "--no-header"},
    {"ignore", "--ignore"},
    {"keep", "--keep"},
    {"missing", "--missing"},
    {"numeric", "--numeric"},
    {"separator", "--separator"},
    {"skip_rows", "--skip-rows"},
    {"target", "--target"},
    {"task", "--task"},
    {"text", "--text"},
    {"verbatim", "--verbatim"},
    {"weights", "--weights"},
    // Learning.
    {"balance", "--balance"},
    {"budget", "--budget"},
    {"costs", "--cost"},
    {"decreasing", "--decreasing"},
    {"detail", "--detail"},
    {"equality_only", "--equality-only"},
    {"form", "--form"},
    {"increasing", "--increasing"},
    {"init_model", "--init-model"},
    {"learner", "--learner"},
    {"max_conditions", "--max-conditions"},
    {"max_rules", "--max-rules"},
    {"min_support", "--min-support"},
    {"noise", "--noise"},
    {"only_class", "--only-class"},
    {"shorten", "--shorten"},
    {"threads", "--threads"},
    // Evaluating, predicting and exporting.
    {"carry", "--carry"},
    {"folds", "--folds"},
    {"group", "--group"},
    {"name_space", "--namespace"},
    {"prefix", "--prefix"},
    {"probabilities", "--probabilities"},
    {"reasons", "--reasons"},
    {"seed", "--seed"},
    {"table", "--table"},
    {"time", "--time"},
    // Subgroups.
    {"positive", "--positive"},
    {"quality", "--quality"},
    {"top", "--top"},
    // Version spaces and lattices.
    {"format", "--format"},
    {"max_concepts", "--max-concepts"},
    {"max_cuts", "--max-cuts"},
    {"max_general", "--max-general"},
    {"max_members", "--max-members"},
    {"max_nodes", "--max-concepts"},
    {"max_states", "--max-states"},
    {"object_names", "--objects"},
    // Itemsets and association rules.
    {"item_names", "--items"},
    {"max_items", "--max-items"},
    {"max_results", "--max-results"},
    {"min_confidence", "--min-confidence"},
    {"min_items", "--min-items"},
    {"min_lift", "--min-lift"},
});

std::string_view find_flag(std::string_view option) {
  const auto* const entry = std::ranges::find(flag_names, option, &flag_name::option);
  return entry == flag_names.end() ? "" : entry->flag;
}

bool consume_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// Consumes a C++ string literal after its opening quote, and returns it as a quoted shell word.
std::string consume_string(std::string_view& text) {
  std::string word = "'";
  for (; !text.empty() && !consume_prefix(text, "\""); text.remove_prefix(1)) {
    const bool is_escaped = text.size() > 1 && consume_prefix(text, "\\");
    const char c = is_escaped && text.front() == 'n' ? '\n' : text.front();
    word += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  }
  return word + '\'';
}

/// Consumes a C++ value up to the closing backtick, and returns the arguments that pass it.
std::string consume_value(std::string_view& text, const std::string& flag) {
  const bool is_list = consume_prefix(text, "{");
  std::string arguments;
  while (consume_prefix(text, "\"")) {
    arguments += (arguments.empty() ? "" : " ") + flag + ' ' + consume_string(text);
    consume_prefix(text, ", ");
  }
  std::string value;
  while (!text.empty() && !text.starts_with(is_list ? '}' : '`')) {
    if (consume_prefix(text, "::")) {
      value.clear();  // An enumerator's scope.
    } else if (consume_prefix(text, ", ")) {
      value += consume_prefix(text, "..., ") ? '-' : ',';
    } else {
      value += text.front();
      text.remove_prefix(1);
    }
  }
  consume_prefix(text, "}");
  if (!arguments.empty()) return arguments;
  return value == "true" ? flag : flag + ' ' + value;
}

/// Consumes an option after its opening backtick, if it has a flag.
std::optional<std::string> consume_option(std::string_view& text) {
  std::string_view remaining = text;
  const std::string_view expression = remaining.substr(0, remaining.find('`'));
  const std::string_view name = expression.substr(0, expression.find(" = "));
  std::string arguments(find_flag(expression));
  if (!arguments.empty()) {
    remaining.remove_prefix(expression.size());
  } else if (const std::string flag(find_flag(name)); !flag.empty()) {
    remaining.remove_prefix(name.size() + 3);
    arguments = consume_value(remaining, flag);
  }
  if (arguments.empty() || !consume_prefix(remaining, "`")) return std::nullopt;
  text = remaining;
  return arguments;
}

}  // namespace

std::string replace_options_with_flags(std::string_view message) {
  std::string result;
  while (!message.empty()) {
    const char c = message.front();
    message.remove_prefix(1);
    // After a quote, a backtick starts a user's name or value.
    const bool may_be_option = c == '`' && !result.ends_with('\'');
    result += (may_be_option ? consume_option(message) : std::nullopt).value_or(std::string(1, c));
  }
  return result;
}

}  // namespace tool
