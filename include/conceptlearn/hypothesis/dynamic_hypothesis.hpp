// A hypothesis on a schema that is known only at run time. It is also the body of every rule.
#pragma once

#include <compare>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/format.hpp>
#include <conceptlearn/data/instance.hpp>
#include <conceptlearn/data/schema.hpp>
#include <conceptlearn/hypothesis/condition.hpp>
#include <conceptlearn/hypothesis/hypothesis.hpp>

namespace conceptlearn {

/// At most one condition for each attribute; an attribute that has none is ?.
class dynamic_hypothesis {
 public:
  using instance_type = instance;

  /// No conditions: it covers everything.
  dynamic_hypothesis() = default;

  /// Sets or ranges on one attribute merge into their intersection.
  dynamic_hypothesis(std::initializer_list<condition> conditions);
  explicit dynamic_hypothesis(std::vector<condition> conditions);

  /// {ϕ, ϕ, ...}: an exact value for each nominal attribute and a range for each numeric one.
  [[nodiscard]] static dynamic_hypothesis most_specific(const schema& columns);

  [[nodiscard]] std::span<const condition> conditions() const { return conditions_; }

  /// The condition on an attribute, or null.
  [[nodiscard]] const condition* find(std::string_view attribute) const;

  /// Adds a condition. Two sets or two ranges on one attribute merge into their intersection.
  void require(condition added);

  [[nodiscard]] bool covers(const instance& row) const;

  /// The smallest change that covers `row`. A missing cell makes its attribute ?.
  void generalize(const instance& row);

  /// The most specific hypothesis that is at least as general as both.
  [[nodiscard]] dynamic_hypothesis join(const dynamic_hypothesis& other) const;

  /// The order of the conditions does not matter.
  bool operator==(const dynamic_hypothesis& other) const;
  /// `a <= b` when b is at least as general as a on every attribute.
  std::partial_ordering operator<=>(const dynamic_hypothesis& other) const;

  friend std::string to_string(const dynamic_hypothesis& h) { return h.format_conditions(); }

 private:
  static condition meet_conditions(std::span<const condition> group);
  [[nodiscard]] bool has_conditions_of(const dynamic_hypothesis& other) const;
  [[nodiscard]] std::string format_conditions() const;

  std::vector<condition> conditions_;
};

}  // namespace conceptlearn

template <>
struct fmt::formatter<conceptlearn::dynamic_hypothesis> : conceptlearn::detail::text_formatter {};

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/hypothesis/impl/dynamic_hypothesis.hpp>
#endif
