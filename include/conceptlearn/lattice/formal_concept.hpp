// A concept as a value.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/core/format.hpp>
#include <conceptlearn/lattice/context.hpp>

namespace conceptlearn {

/// A closed set of attributes, its intent, and the objects that have them all, its extent.
/// `{}` prints "{hollow, handle} (support 1)", and `{:#}` adds the extent: "... (support 1):
/// {cup}".
class formal_concept {
 public:
  formal_concept(conceptlearn::context source, std::vector<std::uint32_t> attributes,
                 std::size_t support)
      : context_(std::move(source)), attributes_(std::move(attributes)), support_(support) {}

  [[nodiscard]] const conceptlearn::context& context() const { return context_; }
  /// The intent as a list in ascending order.
  [[nodiscard]] std::span<const std::uint32_t> attributes() const { return attributes_; }
  [[nodiscard]] bitset intent() const {
    return detail::to_bitset(attributes_, context_.attribute_count());
  }
  [[nodiscard]] bitset extent() const { return context_.extent_of(attributes_); }
  /// The size of the extent.
  [[nodiscard]] std::size_t support() const { return support_; }

 private:
  conceptlearn::context context_;
  std::vector<std::uint32_t> attributes_;
  std::size_t support_;
};

namespace detail {

/// A name that would be ambiguous in "{a, b}", or break its line, is quoted.
std::string format_set_member(std::string_view name);

/// "{a, b}".
std::string format_attribute_set(const context& source, index_span attributes);

std::string format_concept(const formal_concept& value, bool has_extent);

}  // namespace detail

}  // namespace conceptlearn

template <>
struct fmt::formatter<conceptlearn::formal_concept> : conceptlearn::detail::library_formatter {
  constexpr auto parse(fmt::format_parse_context& spec) {
    has_extent_ = spec.begin() != spec.end() && *spec.begin() == '#';
    return spec.begin() + (has_extent_ ? 1 : 0);
  }

  template <class Context>
  auto format(const conceptlearn::formal_concept& value, Context& output) const {
    return fmt::format_to(output.out(), "{}",
                          conceptlearn::detail::format_concept(value, has_extent_));
  }

 private:
  bool has_extent_ = false;
};

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/lattice/impl/formal_concept.hpp>
#endif
