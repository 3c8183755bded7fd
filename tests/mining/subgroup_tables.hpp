// Generated tables for the tests and the benchmark of subgroups.
#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <string>
#include <vector>

#include <conceptlearn/data/dataset.hpp>

#include "support/random.hpp"

namespace subgroup_tables {

namespace cl = conceptlearn;

/// Adds columns of independent random cells, and then a target that may depend on them.
class table_generator {
 public:
  table_generator(int seed, std::size_t row_count) : random_(seed), row_count_(row_count) {}

  /// Its values are v0, v1 and so on.
  std::vector<cl::code> add_nominal(const std::string& name, std::size_t value_count,
                                    double missing_share = 0) {
    std::vector<std::string> values(value_count);
    for (std::size_t i = 0; i < value_count; ++i) values[i] = fmt::format("v{}", i);
    std::vector<cl::code> codes(row_count_);
    for (cl::code& value : codes)
      value = random_.draw_bernoulli(missing_share)
                  ? cl::missing_code
                  : static_cast<cl::code>(random_.draw_below(value_count));
    parts_.columns.push_back(cl::series::nominal(name, values, codes));
    return codes;
  }

  /// Its numbers are whole, from 0 to `value_count - 1`.
  std::vector<double> add_numeric(const std::string& name, std::size_t value_count,
                                  double missing_share = 0) {
    std::vector<double> numbers(row_count_);
    for (double& number : numbers)
      number = random_.draw_bernoulli(missing_share)
                   ? std::nan("")
                   : static_cast<double>(random_.draw_below(value_count));
    parts_.columns.push_back(cl::series::numeric(name, numbers));
    return numbers;
  }

  /// The target `status`, which is `failed` with the probability `get_rate(row)`, or else `ok`.
  cl::dataset make_class_table(std::invocable<std::size_t> auto get_rate) {
    std::vector<cl::code> codes(row_count_);
    for (std::size_t row = 0; row < row_count_; ++row)
      codes[row] = random_.draw_bernoulli(get_rate(row)) ? 0 : 1;
    parts_.labels = cl::series::nominal("status", {"failed", "ok"}, codes);
    return cl::dataset(parts_);
  }

  /// The target `latency`, which is `get_value(row, uniform)` for a uniform number in [0, 1).
  cl::dataset make_numeric_table(std::invocable<std::size_t, double> auto get_value) {
    std::vector<double> numbers(row_count_);
    for (std::size_t row = 0; row < row_count_; ++row)
      numbers[row] = get_value(row, random_.draw_uniform());
    parts_.labels = cl::series::numeric("latency", numbers);
    return cl::dataset(parts_);
  }

 private:
  support::random_generator random_;
  std::size_t row_count_;
  cl::dataset::parts parts_;
};

inline table_generator make_noise_columns(int seed, std::size_t row_count) {
  table_generator generator(seed, row_count);
  generator.add_nominal("host", 40);
  generator.add_nominal("region", 4, 0.05);
  generator.add_numeric("load", 1000);
  generator.add_numeric("size", 1000);
  return generator;
}

/// Requests that fail at 1%, but at 10% on host v17 of `host_count`, and at 30% on the 0.5% of the
/// rows with `load > 829 and region = v2 and version = v3`. A further `noise_count` columns of each
/// kind have no effect.
inline cl::dataset make_request_table(std::size_t row_count, std::size_t host_count,
                                      std::size_t noise_count) {
  table_generator generator(1, row_count);
  const auto host = generator.add_nominal("host", host_count);
  const auto region = generator.add_nominal("region", 5);
  const auto version = generator.add_nominal("version", 7);
  const auto load = generator.add_numeric("load", 1000);
  for (std::size_t i = 0; i < noise_count; ++i) {
    generator.add_nominal(fmt::format("tag{}", i), 2 + i);
    generator.add_numeric(fmt::format("gauge{}", i), 100'000);
  }
  return generator.make_class_table([&](std::size_t row) {
    if (load[row] > 829 && region[row] == 2 && version[row] == 3) return 0.3;
    return host[row] == 17 ? 0.1 : 0.01;
  });
}

}  // namespace subgroup_tables
