// All the hypotheses over some domains, and their numbering for candidate elimination.
#pragma once

#include <cstddef>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/hypothesis/dynamic_hypothesis.hpp>
#include <conceptlearn/hypothesis/elimination/domains.hpp>
#include <conceptlearn/hypothesis/hypothesis.hpp>

namespace conceptlearn {

template <class Hypothesis>
class version_space;

template <class Hypothesis>
class hypothesis_space;

/// A kind that a version space takes: a `tree_constraint` or an `interval`.
template <class C>
concept enumerable_constraint = constraint<C> && requires { typename detail::domain_for<C>::type; };

/// Built from each attribute's values. A taxonomy's ancestors are found from those, and they are
/// the ends of an interval's ranges.
template <enumerable_constraint... Constraints>
class hypothesis_space<hypothesis<Constraints...>> {
  using hypothesis_type = hypothesis<Constraints...>;
  using instance_type = typename hypothesis_type::instance_type;
  using domain_tuple = std::tuple<typename detail::domain_for<Constraints>::type...>;

 public:
  hypothesis_space(const std::vector<typename Constraints::value_type>&... domains)
      : domains_(typename detail::domain_for<Constraints>::type(domains)...) {}

 private:
  friend class version_space<hypothesis_type>;

  [[nodiscard]] std::vector<detail::constraint_tree> make_trees() const {
    std::vector<detail::constraint_tree> trees;
    std::apply([&](const auto&... domains) { (domains.append_trees(trees), ...); }, domains_);
    return trees;
  }

  [[nodiscard]] detail::encoded_instance encode(const instance_type& cells) const {
    detail::encoded_instance result;
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      (std::get<I>(domains_).encode(std::get<I>(cells), result), ...);
    }(std::index_sequence_for<Constraints...>{});
    return result;
  }

  /// These domains are fixed.
  static bool extend_domains(const instance_type& /*cells*/) { return false; }

  // The braces in these two evaluate the attributes in order.

  [[nodiscard]] hypothesis_type decode(const std::optional<detail::node_row>& row) const {
    if (!row) return {};
    auto next = row->begin();
    return std::apply(
        [&](const auto&... domains) { return hypothesis_type{domains.decode_constraint(next)...}; },
        domains_);
  }

  [[nodiscard]] instance_type decode_query(const detail::node_row& row) const {
    auto next = row.begin();
    return std::apply(
        [&](const auto&... domains) { return instance_type{domains.decode_value(next)...}; },
        domains_);
  }

  domain_tuple domains_;
};

/// An exact value for each of a dataset's nominal columns, and a range for each numeric one. Each
/// end of a range is absent, or is one of the column's numbers and is open or closed.
template <>
class hypothesis_space<dynamic_hypothesis> {
 public:
  hypothesis_space(const dataset& data);

 private:
  friend class version_space<dynamic_hypothesis>;

  [[nodiscard]] std::vector<detail::constraint_tree> make_trees() const;
  [[nodiscard]] detail::encoded_instance encode(const instance& row) const;
  /// Adds the numbers of `row` to their columns' domains, and returns whether any was new.
  bool extend_domains(const instance& row);
  [[nodiscard]] dynamic_hypothesis decode(const std::optional<detail::node_row>& row) const;
  [[nodiscard]] instance decode_query(const detail::node_row& row) const;

  schema schema_;
  std::vector<detail::range_domain<double>> axes_;  ///< Empty ones for the nominal columns.
};

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/hypothesis/impl/hypothesis_space.hpp>
#endif
