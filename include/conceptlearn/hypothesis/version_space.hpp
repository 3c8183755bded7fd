// Every hypothesis that agrees with the examples so far, held by its boundaries S and G.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/core/big_count.hpp>
#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/hypothesis/elimination/candidate_elimination.hpp>
#include <conceptlearn/hypothesis/hypothesis_space.hpp>

namespace conceptlearn {

struct version_space_options {
  /// `general()` throws `limit_error` past this many members.
  std::size_t max_general = 10'000;
  /// `size()` and `vote()` throw `limit_error` past this many partial counts, or 100 steps for
  /// each. `find_best_query()` ends its search after as many steps.
  std::size_t max_states = 200'000;
  /// `list_members()` throws `limit_error` past this many.
  std::size_t max_members = 100'000;
};

enum class verdict : std::uint8_t { no, undecided, yes };

constexpr std::string_view to_string(verdict answer) {
  if (answer == verdict::undecided) return "undecided";
  return answer == verdict::yes ? "yes" : "no";
}

/// How many members of a version space cover an instance.
struct vote {
  big_count yes;
  big_count members;

  [[nodiscard]] double share() const { return yes.share_of(members); }
};

/// The instance to ask a teacher about next.
template <class Instance>
struct query {
  Instance instance;
  conceptlearn::vote vote;
  /// False if the search ended at its budget, so that another instance may divide more evenly.
  bool is_exact = true;
};

template <class Hypothesis>
class version_space {
 public:
  using instance_type = typename Hypothesis::instance_type;

  /// Takes a list of values for each attribute or, for a `dynamic_hypothesis`, a dataset's domains.
  explicit version_space(hypothesis_space<Hypothesis> space, version_space_options options = {})
      : space_(std::move(space)), options_(options), boundaries_(space_.make_trees()) {}

  /// Examples may come in any order. After a collapse they change nothing. On a dataset's
  /// domains, a new number becomes a possible end of its column's ranges.
  void learn(const instance_type& example, bool positive) {
    auto [nodes, in_domain] = space_.encode(example);
    if (!in_domain)
      throw input_error(diagnostic_code::unknown_value,
                        "example {} has a value that is not in its attribute's domain",
                        example_count_ + 1);
    ++example_count_;
    if (space_.extend_domains(example)) {
      boundaries_.split_segments(nodes, space_.make_trees());
      nodes = space_.encode(example).nodes;
    }
    if (!collapsed_at_ && !boundaries_.add_example(std::move(nodes), positive))
      collapsed_at_ = example_count_;
  }

  /// The example, counting from 1, that left no consistent hypothesis.
  [[nodiscard]] std::optional<std::size_t> collapsed_at() const { return collapsed_at_; }

  /// S: one member, or none after a collapse.
  [[nodiscard]] std::vector<Hypothesis> specific() const {
    if (collapsed_at_) return {};
    return {space_.decode(boundaries_.specific())};
  }

  /// G: none after a collapse.
  [[nodiscard]] std::vector<Hypothesis> general() const {
    std::vector<Hypothesis> members;
    if (collapsed_at_) return members;
    for (const detail::node_row& member : boundaries_.compute_general(options_.max_general))
      members.push_back(space_.decode(member));
    return members.empty() ? specific() : members;
  }

  /// The number of members, without listing them. All that hold a ϕ count as one.
  [[nodiscard]] big_count size() const {
    return collapsed_at_ ? 0 : boundaries_.count_members(options_.max_states);
  }

  /// All `size()` members, starting with S.
  [[nodiscard]] std::vector<Hypothesis> list_members() const {
    if (collapsed_at_) return {};
    std::vector<Hypothesis> members;
    if (!boundaries_.specific()) members = specific();
    for (const detail::node_row& member :
         boundaries_.list_members(options_.max_members, options_.max_states))
      members.push_back(space_.decode(member));
    return members;
  }

  /// The instance that the nearest to half of the members cover, so that either answer removes as
  /// many as possible. Nothing if they agree on every instance, or after a collapse.
  [[nodiscard]] std::optional<query<instance_type>> find_best_query() const {
    if (collapsed_at_) return std::nullopt;
    const auto best = boundaries_.find_best_query(options_.max_states);
    if (!best) return std::nullopt;
    const instance_type row = space_.decode_query(best->nodes);
    return query<instance_type>{row, vote(row), best->is_exact};
  }

  /// Yes if every member covers the instance, no if none does.
  [[nodiscard]] verdict classify(const instance_type& row) const {
    const detail::node_row generalized_specific = generalize_specific(row);
    if (generalized_specific == boundaries_.specific()) return verdict::yes;
    return boundaries_.covers_any_negative(generalized_specific) ? verdict::no : verdict::undecided;
  }

  [[nodiscard]] conceptlearn::vote vote(const instance_type& row) const {
    return {boundaries_.count_members_above(generalize_specific(row), options_.max_states), size()};
  }

 private:
  [[nodiscard]] detail::node_row generalize_specific(const instance_type& row) const {
    if (collapsed_at_)
      throw input_error(diagnostic_code::inconsistent_examples,
                        "the version space collapsed at example {}, so it cannot classify: no "
                        "conjunction fits the examples",
                        *collapsed_at_);
    return boundaries_.generalize_specific(space_.encode(row).nodes);
  }

  hypothesis_space<Hypothesis> space_;
  version_space_options options_;
  detail::candidate_elimination boundaries_;
  std::size_t example_count_ = 0;
  std::optional<std::size_t> collapsed_at_;
};

/// Learns from the rows in order, up to a collapse, and calls `on_row(row, space)` after each.
version_space<dynamic_hypothesis> learn_version_space(
    const dataset& data, std::string_view positive, version_space_options options,
    std::invocable<std::size_t, const version_space<dynamic_hypothesis>&> auto on_row) {
  const code positive_code = detail::find_example_class(data, positive, "a version space");
  version_space<dynamic_hypothesis> space(data, options);
  for (std::size_t row = 0; row < data.size() && !space.collapsed_at(); ++row) {
    space.learn(data[row], data.labels()[row] == positive_code);
    on_row(row, std::as_const(space));
  }
  return space;
}

/// Rows of the class `positive` are the positive examples; all others are negative.
version_space<dynamic_hypothesis> learn_version_space(const dataset& data,
                                                      std::string_view positive,
                                                      version_space_options options = {});

}  // namespace conceptlearn

template <>
struct fmt::formatter<conceptlearn::verdict> : conceptlearn::detail::text_formatter {};

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/hypothesis/impl/version_space.hpp>
#endif
