// The attributes of a table, and the one that holds its class.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/data/attribute.hpp>

namespace conceptlearn {

/// Whether a target holds classes or numbers to predict.
enum class task : std::uint8_t { automatic, classification, regression };

/// The target is not among `attributes()`. Names ignore ASCII case.
class schema {
 public:
  schema() = default;
  explicit schema(std::vector<attribute> attributes, std::optional<attribute> target = {});

  [[nodiscard]] std::size_t size() const { return attributes_.size(); }
  [[nodiscard]] std::span<const attribute> attributes() const { return attributes_; }
  [[nodiscard]] const attribute& operator[](std::size_t index) const { return attributes_[index]; }

  /// The attributes' indices sorted by name, for results that do not depend on the column order.
  [[nodiscard]] std::span<const std::size_t> by_name() const { return by_name_; }

  [[nodiscard]] bool has_target() const { return target_.has_value(); }
  /// Throws `input_error` if there is none.
  [[nodiscard]] const attribute& target() const {
    if (!target_) throw_missing_target();
    return *target_;
  }
  /// Whether the target is a number. There are then no classes.
  [[nodiscard]] bool is_regression() const { return target_ && target_->is_numeric(); }
  [[nodiscard]] std::span<const std::string> classes() const { return target().values(); }

  [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const;
  /// As `find`, but throws `input_error` if no attribute has this name.
  [[nodiscard]] std::size_t index_of(std::string_view name) const;

  bool operator==(const schema& other) const;

 private:
  [[noreturn]] static void throw_missing_target();
  [[noreturn]] void throw_unknown_column(std::string_view name) const;

  std::vector<attribute> attributes_;
  std::optional<attribute> target_;
  std::vector<std::size_t> by_name_;
};

namespace detail {

/// Throws `option_error` if the target is numeric. `algorithm` starts the message.
void require_classes(const schema& columns, std::string_view algorithm);

}  // namespace detail
}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/data/impl/schema.hpp>
#endif
