// The values of one attribute, and the conversion between its constraints and numbered nodes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/hypothesis/elimination/constraint_tree.hpp>
#include <conceptlearn/hypothesis/interval.hpp>

namespace conceptlearn::detail {

/// Each `decode` function consumes the domain's nodes from one of these.
using node_iterator = node_row::const_iterator;

/// Values and their ancestors.
template <tree_constraint C>
class tree_domain {
 public:
  using value_type = typename C::value_type;
  using node = constraint_tree::node;

  explicit tree_domain(const std::vector<value_type>& domain) {
    for (const value_type& value : domain) {
      const node added = add(C::only(value));
      values_[added] = value;
      tree_.add_query_node(added);
    }
  }

  void append_trees(std::vector<constraint_tree>& trees) const { trees.push_back(tree_); }

  void encode(const std::optional<value_type>& value, encoded_instance& encoded) const {
    C nearest = value ? C::only(*value) : C::any();
    for (; find(nearest) == tree_.size(); nearest = nearest.parent()) encoded.in_domain = false;
    encoded.nodes.push_back(find(nearest));
  }

  C decode_constraint(node_iterator& next) const { return constraints_[*next++]; }
  std::optional<value_type> decode_value(node_iterator& next) const { return values_[*next++]; }

 private:
  [[nodiscard]] node find(const C& c) const {
    return static_cast<node>(std::find(constraints_.begin(), constraints_.end(), c) -
                             constraints_.begin());
  }

  node add(const C& c) {
    if (const node existing = find(c); existing < tree_.size()) return existing;
    const node parent = add(c.parent());
    constraints_.push_back(c);
    values_.emplace_back();
    return tree_.add_child(parent);
  }

  constraint_tree tree_;
  std::vector<C> constraints_{C::any()};
  std::vector<std::optional<value_type>> values_{std::nullopt};
};

/// An axis cut into segments: what is below the values, each value, and what is above them. On a
/// dense axis, what is between two adjacent values is a segment too.
template <class T>
class range_domain {
 public:
  using node = constraint_tree::node;

  /// `values` may come in any order and may repeat. NaN is left out.
  explicit range_domain(std::vector<T> values, bool is_dense = false)
      : values_(std::move(values)), stride_(is_dense ? 2 : 1) {
    std::erase_if(values_, is_missing);
    sort_unique(values_);
  }

  [[nodiscard]] const std::vector<T>& values() const { return values_; }

  /// Returns whether `value` is new.
  bool insert(const T& value) {
    const auto next = std::lower_bound(values_.begin(), values_.end(), value);
    if (is_missing(value) || (next != values_.end() && *next == value)) return false;
    values_.insert(next, value);
    return true;
  }

  [[nodiscard]] node count_segments() const {
    return values_.empty() ? 1 : get_segment(values_.size() - 1) + 2;
  }

  /// A query may lie in each segment for which `has_query(segment)` holds.
  void append_trees(std::vector<constraint_tree>& trees, const auto& has_query) const {
    for (const tree_kind kind : {tree_kind::lower_bounds, tree_kind::upper_bounds}) {
      constraint_tree& chain = trees.emplace_back(kind);
      while (chain.size() < count_segments()) chain.add_child(chain.size() - 1);
    }
    for (node segment = 0; segment < count_segments(); ++segment)
      if (values_.empty() || has_query(segment)) trees[trees.size() - 2].add_query_node(segment);
  }

  void append_trees(std::vector<constraint_tree>& trees) const {
    append_trees(trees, [this](node segment) { return is_value(segment); });
  }

  /// A value between two segments is encoded as the range of both.
  void encode(const std::optional<T>& value, encoded_instance& encoded) const {
    node first = 0;
    node last = count_segments() - 1;
    if (value && !is_missing(*value)) {
      const auto index = static_cast<std::size_t>(
          std::lower_bound(values_.begin(), values_.end(), *value) - values_.begin());
      if (index < values_.size() && values_[index] == *value) {
        first = last = get_segment(index);
      } else {
        if (index < values_.size()) last = get_segment(index) - 1;
        first = last;
        if (is_value(first)) ++last;
        encoded.in_domain = encoded.in_domain && stride_ > 1;
      }
    }
    encoded.nodes.push_back(first);
    encoded.nodes.push_back(count_segments() - 1 - last);
  }

  interval<T> decode_constraint(node_iterator& next) const {
    using bound = typename interval<T>::bound;
    const node first = *next++;
    const node last = count_segments() - 1 - *next++;
    typename interval<T>::end low;
    typename interval<T>::end high;
    if (first > 0)
      low = bound{values_[std::min<std::size_t>((first - 1) / stride_, values_.size() - 1)],
                  is_value(first)};
    if (last + 1 < count_segments())
      high = bound{values_[(is_value(last) ? last - 1 : last) / stride_], is_value(last)};
    return low || high ? interval<T>(low, high) : interval<T>::any();
  }

  /// Nothing for a segment that is not one of the values.
  std::optional<T> decode_value(node_iterator& next) const {
    const node segment = *next;
    next += 2;
    return is_value(segment) ? std::optional(values_[(segment - 1) / stride_]) : std::nullopt;
  }

  [[nodiscard]] bool is_value(node segment) const {
    return segment > 0 && segment + 1 < count_segments() && (segment - 1) % stride_ == 0;
  }

 private:
  static bool is_missing(const T& value) { return interval<T>::only(value).admits_missing(); }

  [[nodiscard]] node get_segment(std::size_t index) const {
    return 1 + (static_cast<node>(index) * stride_);
  }

  std::vector<T> values_;
  node stride_;
};

template <class C>
struct domain_for;
template <tree_constraint C>
struct domain_for<C> : std::type_identity<tree_domain<C>> {};
template <class T>
struct domain_for<interval<T>> : std::type_identity<range_domain<T>> {};

}  // namespace conceptlearn::detail
