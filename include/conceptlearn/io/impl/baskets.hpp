#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/core/detail/text_dictionary.hpp>
#include <conceptlearn/core/text.hpp>
#include <conceptlearn/io/baskets.hpp>
#include <conceptlearn/io/baskets/basket_records.hpp>
#include <conceptlearn/io/baskets/pair_columns.hpp>
#include <conceptlearn/io/text/streams.hpp>

namespace conceptlearn {

namespace detail {

/// Collects the items of numbered baskets, in any order.
class basket_collector {
 public:
  explicit basket_collector(const std::vector<std::string>& missing) {
    names_.insert("");
    for (const std::string& marker : missing) names_.insert(marker);
    marker_count_ = names_.size();
  }

  [[nodiscard]] bool has_item(std::string_view name) const {
    return names_.find(name) != text_dictionary::not_found;
  }

  void add_item(std::size_t basket, std::string_view name, std::size_t line) {
    const std::uint32_t index = names_.insert(name);
    if (index < marker_count_) return;
    items_.push_back(static_cast<std::uint32_t>(index - marker_count_));
    baskets_.push_back(static_cast<std::uint32_t>(basket));
    if (2 * sizeof(std::uint32_t) * items_.size() > max_context_bytes)
      throw limit_error(diagnostic_code::limit_exceeded, {.line = line},
                        "line {}: the context is larger than the limit of 1 GiB", line);
    context::check_size(basket + 1, names_.size() - marker_count_);
  }

  [[nodiscard]] context build(std::size_t basket_count, std::vector<std::string> objects) const {
    const std::size_t item_count = names_.size() - marker_count_;
    const auto is_less = [this](std::uint32_t a, std::uint32_t b) {
      return names_[marker_count_ + a] < names_[marker_count_ + b];
    };
    context::parts parts{.objects = std::move(objects)};
    std::vector<std::uint32_t> attributes(item_count);
    for (const std::uint32_t item : compute_sort_order(item_count, is_less)) {
      attributes[item] = static_cast<std::uint32_t>(parts.attributes.size());
      parts.attributes.emplace_back(names_[marker_count_ + item]);
    }
    std::vector<keyed_index> crosses(items_.size());
    for (std::size_t i = 0; i < crosses.size(); ++i)
      crosses[i] = {std::uint64_t{baskets_[i]} * item_count + attributes[items_[i]], baskets_[i]};
    sort_by_key(crosses);
    for (std::size_t basket = 0, i = 0; basket < basket_count; ++basket) {
      for (; i < crosses.size() && crosses[i].index == basket; ++i)
        if (i == 0 || crosses[i].key != crosses[i - 1].key)
          parts.rows.items.push_back(
              static_cast<std::uint32_t>(crosses[i].key - basket * item_count));
      parts.rows.end_list();
    }
    return context(std::move(parts));
  }

 private:
  text_dictionary names_;  ///< The markers of no item, then the items.
  std::size_t marker_count_ = 0;
  std::vector<std::uint32_t> baskets_;  ///< By pair, as is `items_`.
  std::vector<std::uint32_t> items_;
};

class pair_reader {
 public:
  explicit pair_reader(const basket_options& options)
      : options_(&options), collector_(options.missing) {}

  void add_record(record_fields fields, std::size_t line) {
    if (first_row_.empty()) {
      read_first_row(fields, line);
      return;
    }
    if (fields.size() <= std::max(basket_column_, item_column_) ||
        measure_used_width(fields) > first_row_.size())
      throw input_error(diagnostic_code::ragged_row, {.line = line},
                        "line {} has {}, but line {} has {}; correct it, or leave it out with {}",
                        line, format_count(fields.size(), "field"), first_line_, first_row_.size(),
                        format_skip_rows(line));
    // This is a repeated header, or a repeated pair.
    if (fields[basket_column_] == first_row_[basket_column_] &&
        fields[item_column_] == first_row_[item_column_])
      return;
    add_pair(fields[basket_column_], fields[item_column_], line);
  }

  [[nodiscard]] context finish() {
    if (!first_row_.empty() && !options_->header && is_first_row_a_pair()) add_first_row();
    std::vector<std::string> objects(baskets_.size());
    for (std::size_t basket = 0; basket < objects.size(); ++basket)
      objects[basket] = baskets_[basket];
    return collector_.build(baskets_.size(), std::move(objects));
  }

 private:
  [[gnu::cold]] void read_first_row(record_fields fields, std::size_t line) {
    for (const std::string_view field : fields.first(measure_used_width(fields)))
      first_row_.emplace_back(field);
    first_line_ = line;
    const bool has_header = options_->header.value_or(true);
    std::vector<std::string> names = first_row_;
    for (std::size_t column = 0; !has_header && column < names.size(); ++column)
      names[column] = format_text("column{}", column + 1);
    select_columns(names);
    if (!has_header) add_first_row();
  }

  [[gnu::cold]] void select_columns(const std::vector<std::string>& names) {
    std::optional basket = options_->object_names ? find_column(names, *options_->object_names)
                                                  : find_basket_column(names);
    std::optional item =
        options_->item_names ? find_column(names, *options_->item_names) : find_item_column(names);
    if (names.size() == 2 && (!basket || (basket == item && !options_->object_names)))
      basket = 1 - item.value_or(1);
    if (names.size() == 2 && !options_->item_names) item = 1 - basket.value_or(0);
    if (!basket || !item || basket == item)
      throw input_error(
          diagnostic_code::invalid_header, {.line = first_line_},
          "line {} has {}, and pairs take two: name the column of the baskets with "
          "`object_names`, and that of the items with `item_names`; if it is a title, "
          "leave it out with {}",
          first_line_, format_count(names.size(), "column"), format_skip_rows(first_line_));
    basket_column_ = *basket;
    item_column_ = *item;
  }

  [[gnu::cold]] static std::size_t find_column(const std::vector<std::string>& names,
                                               const std::string& name) {
    for (std::size_t column = 0; column < names.size(); ++column)
      if (is_same_name(names[column], name)) return column;
    throw input_error(diagnostic_code::unknown_column, {.column = name},
                      "there is no column '{}'{}", name, format_name_suggestion(name, names));
  }

  /// A column's name is not a number, nor one of its values.
  [[nodiscard]] bool is_first_row_a_pair() const {
    const std::string& basket = first_row_[basket_column_];
    const std::string& item = first_row_[item_column_];
    return baskets_.find(basket) != text_dictionary::not_found ||
           (!item.empty() && collector_.has_item(item)) || parse_number(basket).has_value();
  }

  void add_first_row() {
    add_pair(first_row_[basket_column_], first_row_[item_column_], first_line_);
  }

  void add_pair(std::string_view basket, std::string_view item, std::size_t line) {
    if (basket.empty())
      throw input_error(diagnostic_code::syntax_error, {.line = line},
                        "line {} names no basket; correct it, or leave it out with {}", line,
                        format_skip_rows(line));
    collector_.add_item(baskets_.insert(basket), item, line);
  }

  const basket_options* options_;
  basket_collector collector_;
  text_dictionary baskets_;
  std::vector<std::string> first_row_;
  std::size_t first_line_ = 0;
  std::size_t basket_column_ = 0;
  std::size_t item_column_ = 1;
};

inline void for_each_basket_record(std::istream& in, const basket_options& options,
                                   function_ref<void(record_fields, std::size_t)> visit) {
  text_source source(in, options.skip_rows);
  const char separator = find_basket_separator(source, options.separator);
  for_each_record(source, separator, visit);
}

}  // namespace detail

CONCEPTLEARN_INLINE context read_baskets(std::istream& in, const basket_options& options) {
  if (options.header.value_or(false) || options.object_names || options.item_names)
    throw option_error(diagnostic_code::unsupported_option,
                       "baskets have no header and no columns for `object_names` or `item_names`");
  detail::basket_collector collector(options.missing);
  std::size_t basket_count = 0;
  detail::for_each_basket_record(in, options, [&](detail::record_fields items, std::size_t line) {
    for (const std::string_view item : items) collector.add_item(basket_count, item, line);
    ++basket_count;
  });
  return collector.build(basket_count, {});
}

CONCEPTLEARN_INLINE context parse_baskets(std::string_view text, const basket_options& options) {
  detail::text_stream in(text);
  return read_baskets(in, options);
}

CONCEPTLEARN_INLINE context read_pairs(std::istream& in, const basket_options& options) {
  detail::pair_reader reader(options);
  detail::for_each_basket_record(in, options, [&](detail::record_fields fields, std::size_t line) {
    reader.add_record(fields, line);
  });
  return reader.finish();
}

CONCEPTLEARN_INLINE context parse_pairs(std::string_view text, const basket_options& options) {
  detail::text_stream in(text);
  return read_pairs(in, options);
}

}  // namespace conceptlearn
