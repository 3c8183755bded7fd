// A set of values, given by those that it includes or by those that it excludes.
#pragma once

#include <algorithm>
#include <concepts>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include <conceptlearn/core/format.hpp>
#include <conceptlearn/hypothesis/constraint.hpp>

namespace conceptlearn {

template <class T>
  requires std::totally_ordered<T> && std::copyable<T>
class value_set {
 public:
  using value_type = T;

  constexpr value_set() = default;
  [[nodiscard]] static constexpr value_set any() { return value_set().complement(); }
  [[nodiscard]] static constexpr value_set only_missing() { return all_but({}).complement(); }
  [[nodiscard]] static constexpr value_set only(T value) {
    value_set result;
    result.listed_.push_back(std::move(value));
    return result;
  }

  [[nodiscard]] static constexpr value_set one_of(std::vector<T> values) {
    // Heapsort is constexpr, unlike detail::stable_sort, and instantiates less than std::sort.
    std::make_heap(values.begin(), values.end());
    std::sort_heap(values.begin(), values.end());
    values.erase(std::unique(values.begin(), values.end()), values.end());
    value_set result;
    result.listed_ = std::move(values);
    return result;
  }

  /// Covers values never seen before, but not a missing cell.
  [[nodiscard]] static constexpr value_set all_but(std::vector<T> values) {
    value_set result = one_of(std::move(values));
    result.excludes_ = true;
    return result;
  }

  /// In ascending order.
  [[nodiscard]] constexpr const std::vector<T>& listed() const { return listed_; }
  /// Whether the listed values are the excluded ones.
  [[nodiscard]] constexpr bool excludes() const { return excludes_; }
  [[nodiscard]] constexpr bool has_values() const { return excludes_ || !listed_.empty(); }
  [[nodiscard]] constexpr bool admits_missing() const { return admits_missing_; }

  [[nodiscard]] constexpr bool covers(const T& value) const {
    return std::binary_search(listed_.begin(), listed_.end(), value) != excludes_;
  }

  /// The union.
  [[nodiscard]] constexpr value_set join(const value_set& other) const {
    value_set result;
    result.excludes_ = excludes_ || other.excludes_;
    result.admits_missing_ = admits_missing_ || other.admits_missing_;
    std::set_union(listed_.begin(), listed_.end(), other.listed_.begin(), other.listed_.end(),
                   std::back_inserter(result.listed_));
    std::erase_if(result.listed_, [&](const T& value) {
      return (covers(value) || other.covers(value)) == result.excludes_;
    });
    return result;
  }

  /// The intersection.
  [[nodiscard]] constexpr value_set meet(const value_set& other) const {
    return complement().join(other.complement()).complement();
  }

  friend constexpr bool operator==(const value_set&, const value_set&) = default;

  friend std::string to_string(const value_set& c) {
    if (c == any()) return "?";
    if (!c.has_values()) return c.admits_missing_ ? "missing" : detail::no_value_symbol;
    std::string members;
    for (const T& value : c.listed_)
      members += (members.empty() ? "" : ", ") + detail::format_value(value);
    return detail::format_text("{}{{{}}}{}", c.excludes_ ? "not " : "", members,
                               c.admits_missing_ ? " or missing" : "");
  }

 private:
  [[nodiscard]] constexpr value_set complement() const {
    value_set result = *this;
    result.excludes_ = !excludes_;
    result.admits_missing_ = !admits_missing_;
    return result;
  }

  std::vector<T> listed_;
  bool excludes_ = false;
  bool admits_missing_ = false;
};

}  // namespace conceptlearn

template <class T>
struct fmt::formatter<conceptlearn::value_set<T>> : conceptlearn::detail::text_formatter {};
