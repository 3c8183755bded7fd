#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/io/cpp.hpp>
#include <conceptlearn/io/export/c_writer.hpp>

namespace conceptlearn {
namespace detail::c {

inline constexpr std::string_view cpp_cell_types = R"(
// NaN, empty text and "?" are missing.
constexpr double missing_number() noexcept { return std::numeric_limits<double>::quiet_NaN(); }
constexpr bool is_missing(double cell) noexcept { return cell != cell; }
constexpr bool is_missing(std::string_view cell) noexcept { return cell.empty() || cell == "?"; }

// A double that starts as missing, and takes a float through `from_float`.
struct number_cell {
  constexpr number_cell() noexcept = default;
  constexpr number_cell(float number) noexcept : value(from_float(number)) {}
  template <class T, std::enable_if_t<std::is_convertible_v<const T&, double>, int> = 0>
  constexpr number_cell(const T& number) noexcept : value(static_cast<double>(number)) {}
  constexpr operator double&() noexcept { return value; }
  constexpr operator const double&() const noexcept { return value; }
  double value = missing_number();
};

// True, false or missing. Unlike std::optional<bool>, it does not take "false" for true.
struct bool_cell {
  constexpr bool_cell() noexcept = default;
  constexpr bool_cell(bool value) noexcept : text(value ? "true" : "false") {}
  bool_cell(const char*) = delete;
  std::string_view text{};
};
)";

inline constexpr std::string_view cpp_time_type = R"(
// Seconds since 1970 in UTC, as from `make_time`, or a std::chrono time point or year_month_day.
struct time_cell {
  constexpr time_cell() noexcept = default;
  constexpr time_cell(double seconds) noexcept : value(seconds) {}
  template <class Clock, class Duration>
  constexpr time_cell(std::chrono::time_point<Clock, Duration> time) noexcept {
    const auto whole = std::chrono::floor<std::chrono::seconds>(time);
    const auto fraction = std::chrono::floor<std::chrono::microseconds>(time - whole);
    value = static_cast<double>(whole.time_since_epoch().count()) +
            static_cast<double>(fraction.count()) / 1e6;
  }
  template <class Date, class = decltype(static_cast<unsigned>(std::declval<Date>().day()))>
  constexpr time_cell(const Date& date) noexcept {
    if (date.ok())
      value = make_time(static_cast<int>(date.year()),
                        static_cast<int>(static_cast<unsigned>(date.month())),
                        static_cast<int>(static_cast<unsigned>(date.day())), 0, 0, 0);
  }
  double value = missing_number();
};
)";

inline constexpr std::string_view cpp_class_functions = R"(
constexpr std::array<double, class_count> predict_probabilities(const row& r) noexcept {
  std::array<double, class_count> probabilities{};
  predict_probabilities(r, probabilities.data());
  return probabilities;
}

constexpr std::string_view predict(const row& r) noexcept { return classes[predict_index(r)]; }
)";

inline bool is_boolean_column(const attribute& column) {
  for (const std::string& value : column.values())
    if (value != "true" && value != "false") return false;
  return !column.values().empty();
}

[[gnu::cold]] inline std::string format_cpp_row(const source_writer& writer,
                                                std::vector<std::string>& cell_expressions) {
  std::string fields;
  for (std::size_t c = 0; c < writer.columns().size(); ++c) {
    const attribute& column = writer.columns()[c].source;
    std::string_view type = column.is_temporal() ? "time_cell" : "number_cell";
    std::string_view expression = "r.{0}.value";
    if (column.is_nominal()) {
      const bool is_boolean = is_boolean_column(column);
      type = is_boolean ? "bool_cell" : "std::string_view";
      expression =
          is_boolean ? "r.{0}.text.data(), r.{0}.text.size()" : "r.{0}.data(), r.{0}.size()";
    }
    fields +=
        format_text("  {} {}{{}};  // {}\n", type, writer.field_name(c), writer.describe_field(c));
    cell_expressions.push_back(expand_pattern(expression, writer.field_name(c)));
  }
  return format_text(
      "\n// The columns that the rules test. Each starts as missing; text is UTF-8.\n"
      "struct row {{\n{}}};\n",
      fields);
}

}  // namespace detail::c

[[gnu::cold]] CONCEPTLEARN_INLINE std::string to_cpp(const rule_model& model,
                                                     const cpp_options& options) {
  namespace c = detail::c;
  c::validate_identifier(options.name_space, "name_space");
  c::source_writer writer(model, {.prefix = "",
                                  .function = "constexpr",
                                  .constant = "inline constexpr",
                                  .no_exceptions = "noexcept ",
                                  .row = "const row& ",
                                  .size = "std::size_t",
                                  .to_double = "static_cast<double>",
                                  .to_unsigned = "static_cast<unsigned long>"});
  std::vector<std::string> cell_expressions;
  std::string text = detail::format_text(
      "// Predicts {} with predict(row), at the end. Generated by conceptlearn; needs C++17.\n"
      "#pragma once\n\n#include <array>\n{}#include <cstddef>\n#include <limits>\n"
      "#include <string_view>\n#include <type_traits>\n#include <utility>\n{}\nnamespace {} "
      "{{\n{}{}{}{}",
      c::quote_in_comment(model.schema().target().name()),
      writer.has_times() ? "#include <chrono>\n" : "", c::fast_math_guard, options.name_space,
      writer.format_conversions(), c::cpp_cell_types, writer.has_times() ? c::cpp_time_type : "",
      c::format_cpp_row(writer, cell_expressions));
  if (!model.is_regression())
    text += detail::format_text(
        "\nusing namespace std::string_view_literals;\n\ninline constexpr int class_count = "
        "{};\n{}",
        model.classes().size(), writer.format_classes("std::string_view", "sv"));
  text += writer.format_model(cell_expressions);
  if (!model.is_regression()) text += c::cpp_class_functions;
  return text + detail::format_text("\n}}  // namespace {}\n", options.name_space);
}

}  // namespace conceptlearn
