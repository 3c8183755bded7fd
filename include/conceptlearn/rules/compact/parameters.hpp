// The compact learner's tuned constants. They were chosen together, on the classic, large, risk and
// regression tables of docs/benchmarks.md and on generated concepts. Gains and penalties are in
// nats.
#pragma once

#include <cstddef>

namespace conceptlearn::detail {

/// What a condition must gain. See penalties.hpp.
struct penalty_coefficients {
  /// Per nat that it takes to name a condition on a column that is known to be relevant.
  double selection = 0;
  /// The same on any other column: at least 1, or the best of many conditions passes by chance.
  double strict_selection = 0;
  /// Further nats on such a column, for the many searches in which it could pass by chance.
  double strict_offset = 0;
  /// Per remaining error, divided among the model's conditions.
  double size = 0;
};

struct compact_parameters {
  // Rows.

  /// A longer table is sampled; this bounds time and memory.
  std::size_t max_training_rows = std::size_t{1} << 19U;
  /// Many classes lower that bound, since the scores take a float for each row and class.
  std::size_t max_score_count = std::size_t{1} << 24U;
  std::size_t min_sampled_training_rows = std::size_t{1} << 15U;
  /// A sampled table is learned again with all its misclassified rows, if they are this few.
  double max_required_row_share = 0.05;
  /// A value with at most so many rows is kept whole, if all such rows are that few too.
  std::size_t max_rare_value_rows = 64;
  /// Correlated columns repeat rows this many times as often as independent ones would.
  double repeat_tolerance = 8;
  /// Copies have one class. If more of the repeated rows have several, they are not copies.
  double max_conflicting_copy_share = 0.1;
  /// Targets beyond a gap that multiplies the distance from the median by this are outliers.
  double outlier_gap_ratio = 2.5;
  double max_outlier_share = 0.03;

  // Bins.

  /// Times the square root of the row count. Thresholds are refined later, so few cuts suffice.
  double cut_count_factor = 0.7;
  std::size_t min_cut_count = 31;
  std::size_t max_cut_count = 127;

  // Search.

  std::size_t set_beam_width = 2;
  /// For a second try, when the best rule of the first has no lift.
  std::size_t wide_beam_width = 6;
  /// A concept's rules are longer, and their first conditions say less.
  std::size_t list_beam_width = 3;
  /// The beam drops a step that is worse than the best rule by this share.
  double beam_slack = 0.1;
  /// The rows that one search sees, drawn in proportion to their gradients.
  std::size_t search_sample_rows = 8192;
  /// Raises that number, so that each value of a high-cardinality column has enough rows.
  std::size_t sample_rows_per_bin = 64;
  /// A row with a smaller gradient, in units of its weight, is subsampled on any table.
  double min_sampling_gradient = 0.08;
  /// Caps the tests of a rule where `max_conditions` does not.
  std::size_t max_rule_depth = 32;
  /// Pairs and triples are searched while more than these shares of the errors are left.
  double min_pair_error_share = 0.125;
  double min_triple_error_share = 0.95;
  /// The columns that those searches start from.
  std::size_t max_pair_columns = 128;
  std::size_t max_triple_columns = 64;
  /// Fewer observations cannot tell the best of all triples from chance.
  double min_triple_observations = 800;
  /// The best of so many interactions pays its penalty twice, unless it gains this share of the
  /// errors.
  double decisive_interaction_share = 0.02;

  // Penalties.

  /// The prior number of relevant columns: about the chance that noise is treated leniently.
  double prior_relevant_columns = 0.001;
  /// With more observations than this, a column that shows nothing is ever likelier to be
  /// irrelevant.
  double relevance_observations = 300;
  /// A table with fewer errors than this is too small for a significance test to pass.
  double small_table_errors = 40;
  /// With fewer observations, all columns count as relevant if this share of them shows it.
  double short_table_observations = 800;
  double dense_relevance_share = 0.25;
  /// Such a column pays this for each nat of its conditions, or one with many would often win by
  /// chance.
  double presumed_literal_selection = 3;
  /// A draft's discount on irrelevant columns ends at so many, or a wide table would fill it with
  /// noise.
  double max_discounted_columns = 32;
  /// Added for a model's first rule if no column looks relevant, since it claims that there is a
  /// signal.
  double first_rule_offset = 2.5;
  /// The selection coefficient of a value set's further values; chance gains about 0.6.
  double value_selection = 0.8;
  /// Conditions for each class that the size penalty assumes, so that the first cost no more.
  double expected_class_conditions = 5;
  /// Refunded once for each rule, since several short rules generalise better than one long one.
  double rule_penalty_offset = 1.8;
  /// Classes with fewer errors than this pay less, since they have few rows to pay with.
  double full_penalty_class_errors = 150;
  double max_discounted_classes = 25;
  /// The share of the usual penalty that an initial model's rule must gain to stay.
  double initial_rule_penalty_factor = 0.25;
  /// Multiplies the penalties when the initial model was learned, so that it changes only for
  /// cause.
  double retraining_penalty_factor = 2;

  // The set.

  penalty_coefficients binary_penalty{
      .selection = 0.25, .strict_selection = 1, .strict_offset = 3, .size = 0.0065};
  penalty_coefficients multiclass_penalty{
      .selection = 0.38, .strict_selection = 1, .strict_offset = 1, .size = 0.017};
  penalty_coefficients regression_penalty{
      .selection = 0.35, .strict_selection = 1.2, .strict_offset = 3, .size = 0.0049};
  /// Times the cube root of the errors per pair of classes, so clean tables get decisive weights.
  double l2_regularization = 0.45;
  /// Times the cube root of the observations, for weights in standard deviations of the target. It
  /// is strong, so that a smooth effect is built from several steps, as in boosting.
  double regression_l2_regularization = 12;
  /// The share of that which is left for the final fit.
  double final_regression_l2_share = 0.3;
  /// Above this weight the regularization grows linearly, so one rule can decide its rows.
  double l2_weight_limit = 8;
  double regression_l2_weight_limit = 1.5;
  /// The best of many rules looks stronger than it is, so the search regularizes more.
  double search_l2_factor = 2.6;
  double regression_search_l2_factor = 1.5;
  /// The share of the target's variance that counts as unexplained however well the rules fit.
  double variance_floor = 0.4;
  /// The weights are refitted whenever the set has grown by this share.
  double refit_growth = 0.25;
  /// Growth restarts for all classes while a restart multiplies the rule count by this.
  double min_regrowth = 1.05;
  /// A rule of this weight has its thresholds refined at once.
  double decisive_weight = 2;
  /// Rules are searched again, with the others fixed, if the set has this many observations for
  /// each condition. With fewer that only fits noise.
  double min_revision_observations = 100;
  /// With a smaller share of its errors left, a classifier will give way to a list, if it may.
  double min_revision_error_share = 0.01;

  /// Two rules may be merged if each has this share of its rows in the other.
  double min_merged_overlap = 0.75;
  /// Two rules on different values of a column share one weight if that loses at most this.
  double max_value_merge_loss = 1.5;

  // The sparse set: a few strong effects, and nothing else.

  penalty_coefficients sparse_penalty{
      .selection = 1.6, .strict_selection = 1.6, .strict_offset = 1, .size = 0.005};
  /// Strong effects need no shrinkage; this only keeps a pure rule's weight finite.
  double sparse_l2_regularization = 0.15;
  /// It is tried for a set of at most so many rules that gain so many nats for each condition.
  std::size_t max_sparse_rules = 32;
  double min_sparse_condition_gain = 20;
  /// It is kept if at most so many of its rules gain less than this multiple of their penalty.
  std::size_t max_weak_rules = 1;
  double weak_rule_factor = 3;
  /// So many more are tolerated at first, and half as many after each round.
  std::size_t max_patch_rules = 4;
  /// It must also have all but this share of the set's gain.
  double max_sparse_loss_share = 0.03;
  /// If it is longer than the set, it must gain this for each further condition.
  double min_added_condition_gain = 8;

  // Exceptions: rules that decide a few rows of a long and noisy table.

  /// They are sought last, in all rows, if the size penalty of a condition is above this.
  double min_exception_size_penalty = 3;
  penalty_coefficients exception_penalty{
      .selection = 2, .strict_selection = 2, .strict_offset = 1, .size = 0};
  /// For each row that it matches. A step of a smooth effect gains far less.
  double min_exception_row_gain = 1;

  // How a set reads. The first three apply to two classes and to regressions.

  /// Multiplies the gain of a rule that matches the typical row and more than `min_broad_share` of
  /// all.
  double typical_rule_factor = 0.3;
  double min_broad_share = 0.27;
  /// Raises the penalty of any rule that matches the typical row by this share.
  double typical_rule_penalty = 0.5;
  /// Raises a two-class rule's penalty by this times the share of the rows that it matches, so that
  /// a row matches few rules.
  double cover_penalty = 9;
  /// A rule's class must be more frequent in it than overall by this many standard errors.
  double min_lift_z_score = 0.3;

  // The list of a concept: one error rate for all rules.

  penalty_coefficients draft_penalty{
      .selection = 0.35, .strict_selection = 0.5, .strict_offset = 1, .size = 0.001};
  penalty_coefficients concept_penalty{
      .selection = 0.9, .strict_selection = 1, .strict_offset = 1, .size = 0.03};
  /// The m of the m-estimate that ranks a draft's rules: rows, or a share of the uncovered rows.
  double smoothing_rows = 50;
  double smoothing_share = 0.005;
  /// The m of the drafts of broader rules.
  double medium_smoothing_share = 0.07;
  double broad_smoothing_share = 0.4;
  /// Converts the penalty from nats to rows in the m-estimate.
  double draft_penalty_rows = 0.5;
  /// Reordering and further drafts cost the square of the list's length, so longer lists skip them.
  std::size_t max_reordered_rules = 48;
  /// With at most this many classes, each is tried as the default.
  std::size_t max_default_classes = 4;
  /// A draft is abandoned if it trails the best list by these shares of its penalties and its loss.
  double max_draft_deficit_share = 0.5;
  double max_draft_loss_share = 0.1;
  /// It is abandoned unrevised at this multiple of the best list's conditions, plus one for each of
  /// that list's errors, since a draft fits noise.
  double max_draft_length_ratio = 1.5;
  /// Drafts of broader rules are tried if the best list has more errors than these. Noise leads the
  /// most precise drafts astray.
  double min_broad_draft_errors = 10;
  double min_medium_draft_errors = 50;
  /// On a table of more cells, drafting ends when two drafts have led to equally good lists.
  std::size_t max_exhaustive_cells = 2'000'000;
  std::size_t max_list_rounds = 12;

  // The graded list: a probability for each rule, fitted to a set.

  /// The weight of the set's probabilities against the labels. They vary less, so penalties are
  /// low.
  double soft_label_share = 0.8;
  penalty_coefficients graded_draft_penalty{
      .selection = 0.15, .strict_selection = 0.5, .strict_offset = 1, .size = 0.008};
  penalty_coefficients graded_penalty{
      .selection = 0.2, .strict_selection = 0.5, .strict_offset = 1, .size = 0.015};
  double graded_smoothing_share = 0.06;
  /// A draft ranks rules by their gain over this power of their weight, so narrow ones come first.
  double cover_exponent = 0.4;

  // The choice of form.

  /// A list is tried if the set's decisions alone lose at most these shares of the loss that the
  /// set removes and of the loss with no rules.
  double max_decision_loss_share = 0.1;
  double max_null_loss_share = 0.01;
  /// Further drafts are tried if the first list is within this share of the set's penalties, plus
  /// `max_null_loss_share`.
  double max_list_deficit_share = 0.5;
  /// Where a list is requested, the concept is kept if it is within this share of the set.
  double max_concept_deficit_share = 0.01;
  /// With fewer observations, in all or for each of the set's conditions, the set's averaging
  /// generalises better than a list that fits as well.
  double min_list_observations = 400;
  double min_list_observations_per_condition = 20;
  /// For the same reason a list must win by this over the number of observations.
  double list_margin = 3000;
  /// The description length of a set rule's points.
  double weight_nats = 1;
};

}  // namespace conceptlearn::detail
