// A model's contents as plain data: what a learner produces and what a model file stores.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <conceptlearn/data/schema.hpp>
#include <conceptlearn/rules/rule.hpp>

namespace conceptlearn {

/// How learning ended. An incomplete model is still usable.
enum class completion : std::uint8_t { complete, out_of_budget, stopped };

/// What a model was learned from. It holds no clock time, so learning again gives the same file.
struct provenance {
  /// Those that differ from their defaults, as `max_rules = 5, balance`.
  std::string options{};
  std::size_t row_count = 0;
  /// The training data's `hash_dataset`.
  std::uint64_t data_hash = 0;

  friend bool operator==(const provenance&, const provenance&) = default;
};

/// A model's file lists a text column's training values only if there are at most this many.
inline constexpr std::size_t max_listed_values = 20;

struct model_parts {
  conceptlearn::schema schema{};
  conceptlearn::form form = conceptlearn::form::list;
  std::vector<rule> rules{};
  /// In a set: each class's initial points, in the order of `schema.classes()`; empty means 0 each.
  std::vector<std::int32_t> base{};
  /// In a list: the default rule, which applies when no other matches. Its body is empty.
  rule otherwise{};
  conceptlearn::completion completion = conceptlearn::completion::complete;
  /// In a regression: the prediction when no rule matches.
  double base_value = 0;

  /// By class, the cost of missing one of its rows; empty means 1 each.
  std::vector<double> costs{};
  /// The class that scores are about, or empty. With it, a set of two classes is a scorecard.
  std::string positive{};

  /// The rows that the rules' counts were taken on, in all and by class; 0 and empty if unknown.
  std::size_t row_count = 0;
  std::vector<std::size_t> class_counts{};
  /// The tested columns that had no missing cell in training, in the schema's order.
  std::vector<std::string> never_missing{};

  std::optional<conceptlearn::provenance> provenance{};
  /// A model file's comments that belong to no rule.
  std::string comment{};

  friend bool operator==(const model_parts&, const model_parts&) = default;
};

}  // namespace conceptlearn
