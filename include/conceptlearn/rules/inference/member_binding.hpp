// Reads a member of the user's struct as a bucket of the column that it is bound to.
#pragma once

#include <array>
#include <atomic>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include <conceptlearn/data/columns.hpp>
#include <conceptlearn/rules/inference/compiled_model.hpp>

namespace conceptlearn::detail {

struct member_binding {
  /// For each small enum or integer: 1 + its bucket, or 0 until it occurs. Only values that occur
  /// are formatted, since a user's formatter may reject the others.
  using bucket_cache = std::array<std::atomic<bucket>, 256>;

  std::size_t member_index = 0;
  bool is_numeric = false;
  const bucketed_column* column = nullptr;
  const attribute* trained = nullptr;
  std::shared_ptr<bucket_cache> cache{};

  template <member_value T>
  [[nodiscard]] bucket find_bucket(const T& value) const {
    if constexpr (number_like<T>) {
      if (is_numeric && trained->is_temporal() == temporal_value<T>)
        return column->find_bucket(to_double(value));
    } else if constexpr (text_like<T>) {
      if (!is_numeric) return column->find_bucket(std::string_view(value));
    }
    if constexpr (std::is_enum_v<T> || std::is_integral_v<T>) {
      if (const auto index = static_cast<std::size_t>(value); index < cache->size()) {
        std::atomic<bucket>& cached = (*cache)[index];
        if (cached.load(std::memory_order_relaxed) == 0)
          cached = static_cast<bucket>(find_formatted_bucket(value) + 1);
        return static_cast<bucket>(cached.load(std::memory_order_relaxed) - 1);
      }
    }
    return find_formatted_bucket(value);
  }

 private:
  template <member_value T>
  [[nodiscard, gnu::noinline]] bucket find_formatted_bucket(const T& value) const {
    if constexpr (std::floating_point<T>)
      if (std::isnan(value)) return missing_bucket;
    if (!trained->values().empty()) validate_member_type<T>();
    return visit_text(value, [&](std::string_view text) {
      return is_numeric ? column->find_bucket(to_number(text, *trained))
                        : column->find_bucket(text);
    });
  }

  /// A bool or an unnamed enum can never equal a value such as "green".
  template <member_value T>
  void validate_member_type() const {
    if constexpr (std::same_as<T, bool>) {
      if (column->is_unseen("true") && column->is_unseen("false"))
        throw_type_error("a bool is 'true' or 'false'; bind a function that returns the text");
    } else if constexpr (unnamed_enum<T>) {
      for (const std::string& text : trained->values())
        if (parse_number(text)) return;
      throw_type_error(
          "its enum prints as a number; give it a format_as function or a fmt::formatter");
    }
  }

  [[noreturn, gnu::cold]] void throw_type_error(std::string_view reason) const {
    throw input_error(diagnostic_code::type_mismatch, {.column = trained->name()},
                      "column '{}' has values such as '{}', but {}", trained->name(),
                      trained->values().front(), reason);
  }
};

}  // namespace conceptlearn::detail
