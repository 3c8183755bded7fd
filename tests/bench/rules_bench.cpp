// Our side of tests/bench/rules, with the folds and the output of the runners in peers/.
//
// A learner is `auto`, `set` or `list` with an optional detail, or `rulearner-set` or
// `rulearner-list` with an optional noise: `set:4`, `rulearner-list:0.05`,
// `rulearner-list-short:auto` (with `shorten`). The suite `auc` scores by AUC and `r2` by R², each
// on three folds; any other by accuracy on ten. The time includes parsing the training rows from
// CSV text. A suffix `/2` gives it two threads, and then its time is by the wall clock.
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <ctime>
#include <exception>
#include <filesystem>
#include <fstream>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include <conceptlearn/evaluate/evaluation.hpp>
#include <conceptlearn/io/csv.hpp>
#include <conceptlearn/io/score_table.hpp>
#include <conceptlearn/rules/learn.hpp>

namespace cl = conceptlearn;

namespace {

cl::learn_options parse_learner(const std::string& name) {
  const auto parse_number_after = [&](char separator) {
    const std::size_t offset = name.find(separator);
    return offset == std::string::npos ? std::nullopt
                                       : std::optional(std::stod(name.substr(offset + 1)));
  };
  cl::learn_options options;
  if (!name.starts_with("auto"))
    options.form = name.find("list") == std::string::npos ? cl::form::set : cl::form::list;
  if (name.starts_with("rulearner")) {
    options.learner = cl::learner::rulearner;
    options.shorten = name.find("-short") != std::string::npos;
    options.noise = name.find(":auto") == std::string::npos ? parse_number_after(':').value_or(0)
                                                            : cl::auto_noise;
  } else {
    options.detail = parse_number_after(':');
  }
  options.run.threads = static_cast<std::size_t>(parse_number_after('/').value_or(1));
  return options;
}

/// As CSV text, each with the header.
struct text_split {
  std::string train;
  std::string test;
};

std::vector<std::string> read_lines(const std::filesystem::path& path) {
  std::ifstream file(path);
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line + '\n');
  if (lines.empty()) throw std::runtime_error("cannot read " + path.string());
  return lines;
}

std::vector<text_split> read_splits(const std::filesystem::path& path, std::size_t fold_count) {
  const std::vector<std::string> lines = read_lines(path);
  if (path.stem().extension() == ".train") {
    text_split split;
    for (const std::string& line : lines) split.train += line;
    for (const std::string& line :
         read_lines(path.parent_path() / path.stem().replace_extension(".test.csv")))
      split.test += line;
    return {split};
  }
  std::vector<text_split> splits(lines.size() > 15'001 ? 1 : fold_count, {lines[0], lines[0]});
  for (std::size_t fold = 0; fold < splits.size(); ++fold)
    for (std::size_t row = 0; row + 1 < lines.size(); ++row)
      (row % 10 == fold ? splits[fold].test : splits[fold].train) += lines[row + 1];
  return splits;
}

/// As for C5.0, a short fit is repeated until 30 ms have passed.
std::pair<cl::rule_model, double> time_fit(const std::string& text,
                                           const cl::table_options& reading,
                                           const cl::learn_options& options) {
  const auto get_seconds = [&] {
    if (options.run.threads == 1) return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
  };
  const double start = get_seconds();
  for (int fit_count = 1;; ++fit_count) {
    cl::rule_model model = cl::learn_rules(cl::parse_csv(text, reading), options);
    if (const double seconds = get_seconds() - start; seconds > 0.03)
      return {std::move(model), seconds / fit_count};
  }
}

void measure_learner(const std::string& learner, const std::string& suite,
                     const std::filesystem::path& path) {
  const bool is_regression = suite == "r2";
  const std::vector<text_split> splits =
      read_splits(path, is_regression || suite == "auc" ? 3 : 10);
  const cl::table_options reading{.task = is_regression ? cl::task::regression
                                                        : cl::task::classification};
  double score = 0;
  double rules = 0;
  double conditions = 0;
  double seconds = 0;
  bool exact = true;
  for (const auto& [train, test] : splits) {
    const auto [model, fit_seconds] = time_fit(train, reading, parse_learner(learner));
    const cl::evaluation scores =
        cl::evaluate(model, cl::parse_csv(test, {.like = cl::scoring_schema(model)}));
    if (is_regression) {
      score += scores.r2.value();
    } else {
      score += suite == "auc" ? scores.auc.value() : scores.accuracy();
    }
    rules += scores.rules;
    conditions += scores.conditions;
    seconds += fit_seconds;
    exact &= scores.exact;
  }
  const auto folds = static_cast<double>(splits.size());
  fmt::print("{},{},{},{:.5f},{:.1f},{:.1f},{:.6f}{}\n", suite, path.stem().stem().string(),
             learner, score / folds, rules / folds, conditions / folds, seconds / folds,
             exact ? "" : ",not exact");
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() < 3) {
    fmt::print(stderr, "usage: rules_bench LEARNER SUITE TABLE.csv...\n");
    return 2;
  }
  for (const std::string& path : std::span(arguments).subspan(2))
    measure_learner(arguments[0], arguments[1], path);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
