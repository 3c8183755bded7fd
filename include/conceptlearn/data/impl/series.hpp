#pragma once

#include <algorithm>
#include <cstdint>
#include <mutex>
#include <stdexcept>
#include <utility>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/data/inference/continuous_target.hpp>
#include <conceptlearn/data/series.hpp>

namespace conceptlearn {
namespace detail {

/// The indices of `texts` in ascending order. A radix sort by the first 8 bytes leaves few ties.
inline std::vector<keyed_index> sort_texts(std::span<const std::string_view> texts) {
  std::vector<keyed_index> order(texts.size());
  for (std::uint32_t index = 0; index < order.size(); ++index) {
    const std::string_view text = texts[index];
    std::uint64_t prefix = 0;
    for (std::size_t i = 0; i < sizeof prefix; ++i)
      prefix = prefix << 8U | (i < text.size() ? static_cast<unsigned char>(text[i]) : 0U);
    order[index] = {prefix, index};
  }
  sort_by_key(order);
  for (std::size_t first = 0, last = 0; first < order.size(); first = last) {
    while (last < order.size() && order[last].key == order[first].key) ++last;
    if (last - first == 1) continue;
    detail::stable_sort(std::span(order).subspan(first, last - first), {},
                        [&](const keyed_index& item) { return texts[item.index]; });
  }
  return order;
}

}  // namespace detail

/// Shared by the copies of a series, which several threads may read.
struct series::code_storage : code_vector {
  explicit code_storage(code_vector codes) : code_vector(std::move(codes)) {}

  mutable std::mutex mutex;
  mutable std::vector<code> expanded;
};

CONCEPTLEARN_INLINE series::series(conceptlearn::attribute declared)
    : attribute_(std::move(declared)) {
  set_codes({});
}

CONCEPTLEARN_INLINE series series::numeric(std::string name, std::vector<double> numbers,
                                           std::string unit) {
  series result(attribute::numeric(std::move(name), std::move(unit)));
  result.set_numbers(std::move(numbers));
  return result;
}

CONCEPTLEARN_INLINE series series::numeric(std::string name, std::vector<double> seconds,
                                           temporal_kind temporal) {
  series result(attribute::numeric(std::move(name), temporal));
  result.set_numbers(std::move(seconds));
  return result;
}

CONCEPTLEARN_INLINE series series::view(conceptlearn::attribute declared,
                                        std::span<const double> numbers,
                                        std::shared_ptr<const void> owner) {
  if (!declared.is_numeric())
    throw input_error(diagnostic_code::type_mismatch, {.column = declared.name()},
                      "column '{}' is nominal, so it cannot be a view of numbers", declared.name());
  series result(std::move(declared));
  result.numbers_ = numbers;
  result.numbers_owner_ = std::move(owner);
  return result;
}

CONCEPTLEARN_INLINE void series::set_numbers(std::vector<double> numbers) {
  auto owner = std::make_shared<const std::vector<double>>(std::move(numbers));
  numbers_ = *owner;
  numbers_owner_ = std::move(owner);
}

CONCEPTLEARN_INLINE void series::set_codes(code_vector codes) {
  codes_ = std::make_shared<const code_storage>(std::move(codes));
}

CONCEPTLEARN_INLINE void series::widen_codes() {
  if (!codes_->bytes().empty()) set_codes(code_vector(codes_->expand()));
}

CONCEPTLEARN_INLINE std::span<const code> series::expand_codes() const {
  const auto& storage = static_cast<const code_storage&>(*codes_);
  const std::lock_guard lock(storage.mutex);
  if (storage.expanded.empty()) storage.expanded = storage.expand();
  return storage.expanded;
}

CONCEPTLEARN_INLINE series series::nominal(std::string name, const std::vector<std::string>& values,
                                           std::vector<code> codes) {
  code code_count = 0;  // Adding 1 wraps `missing_code` to 0.
  for (const code value : codes) code_count = std::max<code>(code_count, value + 1);
  if (code_count > values.size())
    throw input_error(diagnostic_code::unknown_value, {.column = name},
                      "column '{}' has no value with code {}; codes must be below {}", name,
                      code_count - 1, values.size());
  return encoded(std::move(name), std::vector<std::string_view>(values.begin(), values.end()),
                 code_vector(std::move(codes)));
}

CONCEPTLEARN_INLINE series series::encoded(std::string name,
                                           std::span<const std::string_view> values,
                                           code_vector codes) {
  std::vector<std::string> domain;
  domain.reserve(values.size());
  std::vector<code> sorted_codes(values.size(), missing_code);
  for (const detail::keyed_index& item : detail::sort_texts(values)) {
    const std::string_view value = values[item.index];
    if (is_missing_text(value)) continue;
    if (domain.empty() || domain.back() != value) domain.emplace_back(value);
    sorted_codes[item.index] = static_cast<code>(domain.size() - 1);
  }
  series result(attribute::nominal(std::move(name), std::move(domain)));
  codes.replace(sorted_codes);
  result.set_codes(std::move(codes));
  return result;
}

CONCEPTLEARN_INLINE series::series(conceptlearn::attribute declared, std::span<const cell> cells)
    : series(std::move(declared)) {
  if (attribute_.is_numeric()) {
    std::vector<double> numbers(cells.size());
    for (std::size_t row = 0; row < cells.size(); ++row)
      numbers[row] = detail::to_number(cells[row], attribute_);
    set_numbers(std::move(numbers));
    return;
  }
  if (attribute_.values().empty()) {
    std::vector<std::string> values(cells.size());
    for (std::size_t row = 0; row < cells.size(); ++row) values[row] = cells[row].text();
    attribute_ = attribute::nominal(name(), std::move(values));
  }
  std::vector<code> codes;
  codes.reserve(cells.size());
  for (const cell& value : cells)
    codes.push_back(value.is_missing() ? missing_code : attribute_.code_of(value.text()));
  set_codes(code_vector(std::move(codes)));
}

CONCEPTLEARN_INLINE cell series::operator[](std::size_t row) const {
  if (attribute_.is_numeric()) return time_value{numbers_[row], attribute_.temporal()};
  const code value = stored_codes()[row];
  return value == missing_code ? cell{} : cell(attribute_.values()[value]);
}

CONCEPTLEARN_INLINE series series::select(std::span<const std::size_t> rows) const {
  for (const std::size_t row : rows)
    if (row >= size())
      throw std::out_of_range(detail::format_text("row index {} must be below {}", row, size()));
  series result(attribute_);
  if (attribute_.is_numeric()) {
    std::vector<double> numbers(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) numbers[i] = numbers_[rows[i]];
    result.set_numbers(std::move(numbers));
  } else {
    result.set_codes(codes_->select(rows));
  }
  return result;
}

[[gnu::cold]] CONCEPTLEARN_INLINE void detail::validate_integer_classes(const series& labels) {
  std::vector<double> distinct;
  for (const std::string& value : labels.attribute().values())
    distinct.push_back(parse_number(value).value_or(0));
  detail::stable_sort(distinct);
  if (is_continuous_target(distinct, labels.size()))
    throw option_error(diagnostic_code::invalid_target, {.column = labels.name()},
                       "the target '{}' has {} different integers in {} rows, which could be "
                       "quantities or classes; pass `task = task::regression` or `task = "
                       "task::classification`",
                       labels.name(), distinct.size(), labels.size());
}

}  // namespace conceptlearn
