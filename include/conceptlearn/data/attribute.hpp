// A column's name, kind and domain.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/data/cell.hpp>

namespace conceptlearn {

enum class attribute_kind : std::uint8_t { nominal, numeric };

/// A nominal value's index in its attribute's domain.
using code = std::uint32_t;
inline constexpr code missing_code = std::numeric_limits<code>::max();

/// A nominal domain is kept sorted, so that codes never depend on the order of the rows.
class attribute {
 public:
  /// `unit` is the text that a file writes with each number, such as "kg" or "$".
  [[nodiscard]] static attribute numeric(std::string name, std::string unit = {});
  /// A date or timestamp column is numeric: it holds seconds since 1970 (see temporal.hpp).
  [[nodiscard]] static attribute numeric(std::string name, temporal_kind temporal);
  /// With no values, a dataset takes the domain from its rows.
  [[nodiscard]] static attribute nominal(std::string name, std::vector<std::string> values = {});

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] attribute_kind kind() const { return kind_; }
  [[nodiscard]] bool is_numeric() const { return kind_ == attribute_kind::numeric; }
  [[nodiscard]] bool is_nominal() const { return kind_ == attribute_kind::nominal; }
  [[nodiscard]] temporal_kind temporal() const { return temporal_; }
  [[nodiscard]] bool is_temporal() const { return temporal_ != temporal_kind::none; }

  /// Empty if the numbers have none.
  [[nodiscard]] const std::string& unit() const { return unit_; }

  /// The nominal domain, indexed by code.
  [[nodiscard]] std::span<const std::string> values() const {
    return values_ ? std::span(*values_) : std::span<const std::string>();
  }

  [[nodiscard]] std::optional<code> find(std::string_view value) const;
  /// As `find`, but throws `input_error` if `value` is not in the domain.
  [[nodiscard]] code code_of(std::string_view value) const;

  bool operator==(const attribute& other) const;

 private:
  attribute(std::string name, attribute_kind kind);

  std::string name_;
  std::string unit_;
  attribute_kind kind_;
  temporal_kind temporal_ = temporal_kind::none;
  // Shared, because every fold and model of a dataset repeats its domains.
  std::shared_ptr<const std::vector<std::string>> values_;
};

namespace detail {

inline double to_number(const cell& value, const attribute& column) {
  return to_number(value, column.name(), column.temporal());
}

}  // namespace detail
}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/data/impl/attribute.hpp>
#endif
