#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/detail/decimal.hpp>
#include <conceptlearn/core/detail/hash_table.hpp>
#include <conceptlearn/io/association_output.hpp>
#include <conceptlearn/io/results/record_writer.hpp>

namespace conceptlearn {

namespace detail {

inline constexpr record_layout itemset_layout{.text = "{%} (support %)",
                                              .csv_header = "items,support",
                                              .csv = R"("{%}",%)",
                                              .json_key = "itemsets",
                                              .json = R"({"items": [%], "support": %})"};

/// The last field is all the measures.
inline constexpr record_layout association_layout{
    .text = "{%} -> {%} (%)",
    .csv_header = "antecedent,consequent,support,relative_support,confidence,lift,leverage",
    .csv = R"("{%}","{%}",%)",
    .json_key = "rules",
    .json = R"({"antecedent": [%], "consequent": [%], %})"};

/// Formatting numbers costs more than finding a rule, and rules that are found together often share
/// their three supports. So this is a direct-mapped cache of their text.
class measure_formatter {
 public:
  explicit measure_formatter(output_format format) : format_(format) {}

  std::string_view format_measures(const association_rule& rule) {
    const std::array supports{rule.support, rule.antecedent_support, rule.consequent_support};
    const auto hash = combine_hash(combine_hash(supports[0], supports[1]), supports[2]);
    entry& cached = entries_[hash >> (word_bits - index_bits)];
    if (cached.supports != supports) {
      cached.supports = supports;
      assign_measures(cached.text, rule);
    }
    return cached.text;
  }

 private:
  static constexpr std::size_t index_bits = 12;  // The entries stay in the L2 cache.

  struct entry {
    std::array<std::size_t, 3> supports{};
    std::string text;
  };

  void assign_measures(std::string& text, const association_rule& rule) const {
    if (format_ == output_format::text) {
      text = format_association_measures(rule);
      return;
    }
    const bool is_json = format_ == output_format::json;
    const auto append_measure = [&](std::string_view json_prefix, double value) {
      append_nine_digits(text.append(is_json ? json_prefix : ","), value);
    };
    text.assign(is_json ? "\"support\": " : "").append(std::to_string(rule.support));
    append_measure(", \"relative_support\": ", rule.relative_support());
    append_measure(", \"confidence\": ", rule.confidence());
    append_measure(", \"lift\": ", rule.lift());
    append_measure(", \"leverage\": ", rule.leverage());
  }

  output_format format_;
  std::vector<entry> entries_ = std::vector<entry>(std::size_t{1} << index_bits);
};

}  // namespace detail

CONCEPTLEARN_INLINE mining_result write_associations(const context& source, const text_sink& sink,
                                                     output_format format,
                                                     const association_options& options) {
  detail::record_writer writer(detail::association_layout, format, sink);
  const detail::padded_texts items = detail::encode_attribute_names(source, format);
  detail::measure_formatter measures(format);
  const auto write_rule = [&](const association_rule& rule) {
    writer.add_set(items, rule.antecedent);
    writer.add_set(items, rule.consequent);
    writer.add_text(measures.format_measures(rule));
    writer.end_record();
  };
  mining_result result;
  writer.write_all([&] {
    result = for_each_association(source, write_rule, options);
    return result.complete;
  });
  return result;
}

CONCEPTLEARN_INLINE mining_result write_itemsets(const context& source, const text_sink& sink,
                                                 output_format format,
                                                 const itemset_options& options) {
  detail::record_writer writer(detail::itemset_layout, format, sink);
  const detail::padded_texts items = detail::encode_attribute_names(source, format);
  const auto write_itemset = [&](const itemset& found) {
    writer.add_set(items, found.items);
    writer.add_count(found.support);
    writer.end_record();
  };
  mining_result result;
  writer.write_all([&] {
    result = for_each_itemset(source, write_itemset, options);
    return result.complete;
  });
  return result;
}

}  // namespace conceptlearn
