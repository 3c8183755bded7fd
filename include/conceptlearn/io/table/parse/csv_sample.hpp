// Finds a CSV file's separator: the one that splits most of its first rows alike.
#pragma once

#include <algorithm>
#include <cstddef>
#include <exception>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/io/table/parse/csv_tokenizer.hpp>

namespace conceptlearn::detail {

/// A record that has a value.
struct sample_row {
  std::span<const std::string_view> fields;
  std::size_t used_width;
  std::size_t line;
  std::size_t record_index;
};
using sample_rows = std::span<const sample_row>;

/// The first block of a file, as one separator splits it.
struct csv_sample {
  static constexpr std::size_t max_rows = 1000;

  [[gnu::noinline]] csv_sample(text_source& source, char separator, bool is_aligned = false)
      : tokenizer(source, separator, is_aligned) {
    try {
      tokenizer.split();
    } catch (const error&) {
      failure = std::current_exception();  // The wrong separator misplaces quotes.
    }
    const auto records = tokenizer.records();
    rows.reserve(std::min(records.size(), max_rows));
    std::vector<std::size_t> counts;  // By width.
    for (std::size_t index = 0; index < records.size() && rows.size() < max_rows; ++index) {
      const auto fields = tokenizer.fields(records[index]);
      if (measure_used_width(fields) == 0) continue;
      rows.push_back({fields, measure_used_width(fields), records[index].line, index});
      if (counts.size() <= fields.size()) counts.resize(fields.size() + 1);
      update_modal_width(fields.size(), ++counts[fields.size()]);
    }
  }

  /// How well the separator fits: the number of rows that it splits alike.
  [[nodiscard]] std::size_t score() const { return modal_width > 1 ? modal_row_count : 0; }

  void update_modal_width(std::size_t width, std::size_t count) {
    const bool is_larger =
        std::pair(width * count, width) > std::pair(modal_width * modal_row_count, modal_width);
    if (count == 1 ? modal_row_count > 0 || width == 1 : modal_row_count > 1 && !is_larger) return;
    modal_width = width;
    modal_row_count = count;
  }

  csv_tokenizer tokenizer;
  std::exception_ptr failure;
  std::vector<sample_row> rows;
  /// The width that repeats over the most fields; if none repeats, the first above 1.
  std::size_t modal_width = 1;
  std::size_t modal_row_count = 0;
};

/// Whether `spaced`, which is split at spaces, is a table and a better one than `other`.
[[gnu::cold]] inline bool is_spaced_table(const csv_sample& spaced, const csv_sample& other,
                                          const table_options& options) {
  if (spaced.score() == 0 || (spaced.failure && !other.failure)) return false;
  const auto names = spaced.rows[0].fields;
  if (other.tokenizer.separator() == '\t' && other.rows[0].fields.size() > 1) {
    // Tabs may pad aligned columns: in runs that make some rows too wide, or beside runs of spaces.
    const bool has_tab_runs =
        spaced.score() > other.score() &&
        std::all_of(other.rows.begin(), other.rows.end(),
                    [&](const sample_row& row) { return row.fields.size() >= names.size(); });
    return spaced.score() == spaced.rows.size() &&
           (has_tab_runs || other.rows[0].fields[0].find("  ") != std::string_view::npos);
  }
  const auto is_expected = [&](std::string_view name) { return options.like->find(name); };
  // The header may lack the name of a first column that labels the rows.
  return spaced.score() > other.score() && names.size() > 1 &&
         names.size() + 1 >= spaced.modal_width &&
         10 * (spaced.score() + 1) >= 9 * spaced.rows.size() &&
         (!options.like || options.like->size() == 0 || !options.header ||
          std::any_of(names.begin(), names.end(), is_expected));
}

/// A run of spaces is one separator, unless more rows fit if it holds empty fields.
[[gnu::cold]] inline csv_sample split_at_spaces(text_source& source) {
  csv_sample aligned(source, ' ', true);
  if (aligned.score() == aligned.rows.size()) return aligned;
  csv_sample single(source, ' ');
  return std::move(aligned.score() >= single.score() ? aligned : single);
}

[[gnu::cold]] inline csv_sample select_separator(text_source& source, std::optional<char> given,
                                                 const table_options& options) {
  if (given) return given == ' ' ? split_at_spaces(source) : csv_sample(source, *given);
  csv_sample best(source, ',');
  for (const char candidate : {'|', ';', '\t'}) {
    if (source.text().find(candidate) == std::string_view::npos) continue;
    // Commas are common inside fields, so a semicolon or a tab that fits as well wins.
    csv_sample other(source, candidate);
    if (other.score() > best.score() ||
        (candidate != '|' && other.score() == best.score() && other.score() > 0))
      best = std::move(other);
  }
  if (!best.rows.empty() && best.rows[0].fields.size() > 1 && best.tokenizer.separator() != '\t')
    return best;
  csv_sample spaced = split_at_spaces(source);
  return std::move(is_spaced_table(spaced, best, options) ? spaced : best);
}

/// The separator that is given, or else that of a first line such as `sep=;`, which is consumed.
[[gnu::cold]] inline std::optional<char> resolve_separator(text_source& source,
                                                           std::optional<char> separator) {
  const std::string_view line = get_first_line(source.text());
  const bool is_quoted = line.size() == 7 && line.starts_with('"') && line.ends_with('"');
  const std::string_view hint = is_quoted ? line.substr(1, 5) : line;
  if (hint.size() == 5 && is_same_name(hint.substr(0, 4), "sep=") && hint[4] != '"') {
    source.consume(line.size(), 0);
    separator = separator.value_or(hint[4]);
  }
  if (separator &&
      (*separator == '"' || is_line_end(*separator) || static_cast<signed char>(*separator) <= 0))
    throw option_error(
        diagnostic_code::invalid_option,
        "`separator` must be an ASCII character other than a quote or a line end, got 0x{:02X}",
        static_cast<unsigned char>(*separator));
  return separator;
}

/// The sample has at least one row.
[[gnu::cold]] inline csv_sample sample_csv(text_source& source, const table_options& options) {
  const std::optional<char> separator = resolve_separator(source, options.separator);
  for (;; source.grow()) {
    csv_sample sample = select_separator(source, separator, options);
    if (sample.failure) std::rethrow_exception(sample.failure);
    const bool can_grow = !source.is_last() && source.text().size() < table_limits::row_bytes / 4;
    if (sample.rows.size() >= (can_grow ? 16U : 1U)) return sample;
    if (source.is_last()) throw input_error(diagnostic_code::empty_table, "the table has no rows");
  }
}

}  // namespace conceptlearn::detail
