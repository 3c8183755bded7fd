// The options of every learner. One that a learner cannot honour is refused, never ignored.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/run_options.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/rules/costs.hpp>
#include <conceptlearn/rules/rule_model.hpp>

namespace conceptlearn {

enum class learner : std::uint8_t { compact, rulearner };

constexpr std::string_view to_string(learner algorithm) {
  return algorithm == learner::compact ? "compact" : "rulearner";
}

/// The share of a node's instances that may have another class, or `auto_noise`.
class noise_bound {
 public:
  constexpr noise_bound() = default;
  constexpr noise_bound(double share) : share_(share) {}

  /// Nothing for `auto_noise`.
  [[nodiscard]] constexpr std::optional<double> share() const { return share_; }

  friend bool operator==(const noise_bound&, const noise_bound&) = default;

 private:
  std::optional<double> share_;
};

/// Lets cross-validation choose the noise; see `choose_noise`.
inline constexpr noise_bound auto_noise;

inline std::string to_string(noise_bound noise) {
  const std::optional<double> share = noise.share();
  return share ? detail::format_text("{}", *share) : "auto";
}

struct learn_options {
  conceptlearn::learner learner = conceptlearn::learner::compact;
  /// By default the compact learner keeps whichever form explains the data better, and the
  /// Rulearner gives a list.
  std::optional<conceptlearn::form> form{};
  std::optional<std::size_t> max_rules{};
  /// Every rule matches at least this many training rows.
  std::size_t min_support = 1;
  /// The class that scores and monotone constraints are about; by default the rarer of two.
  std::optional<std::string> positive{};
  /// `{{"fraud", 20}}`: the cost of missing a row of a class; the others cost 1. Costs move the
  /// decision, and leave the probabilities as they are.
  std::vector<class_cost> costs{};

  // The compact learner alone takes these, and a dataset's weights.

  /// In each rule; a value set counts each of its values.
  std::optional<std::size_t> max_conditions{};
  /// Trades a smaller model (below 1) against a more accurate one (above 1): every condition's
  /// penalty is divided by it. From 0.01 to 100; 1 by default.
  std::optional<double> detail{};
  /// Divides each class's cost by its frequency. Both learners take it.
  bool balance = false;
  /// No `!=` and no `is missing`. Numeric columns keep their thresholds.
  bool equality_only = false;
  /// Numeric columns in which the positive class's probability, or a numeric target, never falls.
  std::vector<std::string> increasing{};
  /// Those in which it never rises.
  std::vector<std::string> decreasing{};
  /// The model to start from. Its fixed rules stay, and its others stay unless the data object.
  std::optional<rule_model> init_model{};

  // The Rulearner alone takes these.

  /// The share of a node's instances that may have another class: at least 0, the default, and
  /// below 0.5; or `auto_noise`.
  std::optional<noise_bound> noise{};
  /// Rules for this class only.
  std::optional<std::string> only_class{};
  /// Reduces each rule from its node's intent to a minimal generator.
  bool shorten = false;
  /// The nodes that the search may visit, 40 million by default; one with many rows or features
  /// counts as several. One rule gets at most a sixteenth.
  std::optional<std::size_t> budget{};

  run_options run{};
};

/// Throws `option_error` if a value is out of range. Every learner calls it; a program can call it
/// earlier, before it reads a large table.
[[gnu::cold]] void validate_options(const learn_options& options);

inline cost_options get_cost_options(const learn_options& options) {
  return {options.costs, options.balance, options.positive};
}

namespace detail {

/// `options.positive`, or else the rarer of two classes (the later name on a tie); `missing_code`
/// if there are more.
code find_positive_class(const dataset& data, const learn_options& options);

/// 0 unless `options.noise` is a number.
inline double get_noise_share(const learn_options& options) {
  return options.noise.value_or(0).share().value_or(0);
}

/// 1 if `column` is among `options.increasing`, -1 if among `options.decreasing`, else 0.
int get_monotone_direction(const learn_options& options, std::string_view column);

/// Throws unless `algorithm` can learn from `data` with all of these options.
[[gnu::cold]] void validate_request(const dataset& data, const learn_options& options,
                                    learner algorithm);

}  // namespace detail
}  // namespace conceptlearn

template <>
struct fmt::formatter<conceptlearn::learner> : conceptlearn::detail::text_formatter {};
template <>
struct fmt::formatter<conceptlearn::noise_bound> : conceptlearn::detail::text_formatter {};

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/rules/impl/learn_options.hpp>
#endif
