// From a table of loans to a decision that an auditor can check: costs, monotone columns, a fixed
// rule, validation, reasons, an export and a report. It generates its data, and writes its files to
// build/credit_decision.
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <random>
#include <string_view>

#include <conceptlearn/conceptlearn.hpp>

namespace cl = conceptlearn;

namespace {

// A model file, of which learning keeps the fixed rule and its comment.
constexpr std::string_view policy = R"(conceptlearn model 2
form: set
target: outcome in {default, repaid}
positive: default
learning: complete

start: 0
1. fixed with points: if bankruptcy = yes then +25  # Set by the credit committee.

column bankruptcy: text in {no, yes}
end
)";

/// Two years of loans. Debt grows over time, so the later months drift from the earlier ones.
cl::dataset generate_loans(std::size_t count) {
  std::mt19937_64 generator(1);
  const auto draw = [&] { return static_cast<double>(generator() >> 11U) * 0x1p-53; };
  const auto draw_bell = [&] {
    const double first = draw();
    return (first + draw()) / 2;
  };
  cl::dataset::cell_rows rows;
  for (std::size_t row = 0; row < count; ++row) {
    const double month = std::floor(24 * draw());
    const double debt_ratio = std::round(70 * draw_bell() + month / 2) / 100;
    const double income = 100 * std::round(150 * std::exp(2 * draw_bell()));
    const double late_payments = std::floor(-std::log(1 - draw()));
    const bool rents = draw() < 0.4;
    const bool was_bankrupt = draw() < 0.02;
    const double log_odds = -5.3 + 5 * debt_ratio - 1.3 * std::log(income / 40'000) +
                            0.7 * late_payments + (rents ? 0.7 : 0) + (was_bankrupt ? 1.7 : 0);
    rows.push_back({month, debt_ratio, income, late_payments, rents ? "rent" : "own",
                    was_bankrupt ? "yes" : "no",
                    draw() < 1 / (1 + std::exp(-log_odds)) ? "default" : "repaid"});
  }
  return {{"month", "debt_ratio", "income", "late_payments", "housing", "bankruptcy", "outcome"},
          rows};
}

}  // namespace

int main() try {
  const cl::dataset loans = generate_loans(20'000);
  const cl::learn_options options{
      .positive = "default",
      .costs = {{"default", 5}},  // A missed default costs as much as five refused good loans.
      .increasing = {"debt_ratio", "late_payments"},
      .decreasing = {"income"},
      .init_model = cl::parse_model(policy),
  };

  // Validate as the model will be used: on later months than it learned from.
  fmt::print("{}\n", cl::cross_validate(loans, options, {.folds = 5, .time = "month"}));

  const auto [earlier, latest] = cl::hold_out(loans, {.folds = 4, .time = "month"});
  const cl::rule_model model = cl::learn_rules(earlier, options);
  fmt::print("{}\n", model);

  const cl::instance applicant{{"debt_ratio", 0.62},
                               {"income", 28'000},
                               {"late_payments", 2},
                               {"housing", "rent"},
                               {"bankruptcy", "no"}};
  const cl::prediction decision = model.predict(applicant);
  fmt::print("An applicant is predicted as {}, with probability {:.2f}. The main reasons:\n",
             decision, decision.probability());
  for (const cl::reason& reason : cl::find_reasons(model, applicant, 3))
    fmt::print("  {}: {:.0f} points more than is typical\n", reason.column, reason.contribution);

  // Other costs move the cut-off, and need no learning.
  const cl::rule_model stricter = cl::apply_costs(model, {.costs = {{"default", 10}}});
  fmt::print("\nRecall of the latest defaults: {:.2f}, or at twice the cost {:.2f}\n",
             cl::evaluate(model, latest).recall(0).value_or(0),
             cl::evaluate(stricter, latest).recall(0).value_or(0));

  const std::filesystem::path directory = "build/credit_decision";
  std::filesystem::create_directories(directory);
  cl::save_model(model, directory / "loans.rules");
  cl::write_file(directory / "loans.sql",
                 cl::to_sql(model, {.table = "applications", .probabilities = true}));
  cl::write_file(directory / "loans.html", cl::to_html(model, latest, {.title = "Loan defaults"}));
  fmt::print("Wrote loans.rules, loans.sql and loans.html to {}\n", directory.string());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
