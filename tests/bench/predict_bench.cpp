// Times prediction on a bound struct and on a batch, beside the same model exported as C++.
//
// The models are learned from generated tables. Each export is compiled at -O2, inlined into a loop
// over the same structs, and loaded into this process.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdio>
#include <exception>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <dlfcn.h>

#include <conceptlearn/io/cpp.hpp>
#include <conceptlearn/rules/learn.hpp>
#include <conceptlearn/rules/predictor.hpp>

#include "fastest_run.hpp"
#include "support/random.hpp"
#include "support/temporary_directory.hpp"

namespace cl = conceptlearn;

namespace {

constexpr std::size_t columns_per_kind = 8;
constexpr std::array<std::string_view, 8> words{"amber", "blue",   "crimson", "green",
                                                "ivory", "orange", "red",     "ultramarine"};

struct sample {
  std::array<double, columns_per_kind> x;
  std::array<std::string_view, columns_per_kind> c;
  std::size_t label;
};

template <std::size_t... I>
auto make_columns(std::index_sequence<I...> /*indices*/) {
  return cl::columns(cl::column(fmt::format("x{}", I), [](const sample& s) { return s.x[I]; })...,
                     cl::column(fmt::format("c{}", I), [](const sample& s) { return s.c[I]; })...,
                     cl::column("label", &sample::label));
}

/// Four classes from a random decision tree, whose nodes test a number with the given probability.
std::vector<sample> draw_samples(std::size_t count, double numeric_fraction, int seed) {
  struct node {
    bool numeric;
    std::size_t column;
    std::size_t threshold;
    std::size_t label;
  };
  support::random_generator random(1);
  std::vector<node> tree(1024);
  for (std::size_t n = 1; n < tree.size(); ++n)
    tree[n] = {random.draw_bernoulli(numeric_fraction), random.draw_below(columns_per_kind),
               random.draw_between(2, 6),
               random.draw_bernoulli(0.3) ? random.draw_below(4) : tree[n / 2].label};

  random = support::random_generator(seed);
  std::vector<sample> samples(count);
  for (sample& s : samples) {
    for (double& x : s.x) x = static_cast<double>(random.draw_below(8000)) / 1000;
    for (std::string_view& c : s.c) c = words.at(random.draw_below(words.size()));
    std::size_t n = 1;
    while (2 * n < tree.size()) {
      const auto [numeric, column, threshold, label] = tree[n];
      const bool left = numeric ? s.x.at(column) < static_cast<double>(threshold)
                                : s.c.at(column) < words.at(threshold);
      n = 2 * n + (left ? 0 : 1);
    }
    s.label = random.draw_bernoulli(0.05) ? random.draw_below(4) : tree[n].label;
  }
  return samples;
}

using exported_loop = void (*)(const sample*, std::size_t, cl::code*);

exported_loop compile_export(const cl::rule_model& model, support::temporary_directory& directory) {
  std::string fields;
  for (const cl::attribute& column : model.used_attributes())
    fields += fmt::format("rows[i].{}[{}], ", column.name()[0], column.name()[1]);
  directory.write("model.hpp", cl::to_cpp(model));
  directory.write("loop.cpp", fmt::format(R"(#include "model.hpp"
    struct sample {{ double x[{0}]; std::string_view c[{0}]; std::size_t label; }};
    extern "C" [[gnu::visibility("default")]]
    void loop(const sample* rows, std::size_t count, unsigned* classes) {{
      for (std::size_t i = 0; i < count; ++i) classes[i] = model::predict_index({{{1}}});
    }})",
                                          columns_per_kind, fields));
  // Visible tables would be bound to those of the export that was loaded first.
  directory.run_command(HOST_COMPILER
                        " -std=c++17 -O2 -fvisibility=hidden -shared -fPIC loop.cpp -o loop.so");
  void* const library = dlopen((directory.path() / "loop.so").c_str(), RTLD_NOW);
  return reinterpret_cast<exported_loop>(dlsym(library, "loop"));
}

const auto& get_sample_columns() {
  static const auto columns = make_columns(std::make_index_sequence<columns_per_kind>{});
  return columns;
}

double time_batch(const cl::rule_model& model, const cl::dataset& data, cl::instruction_set set,
                  std::vector<cl::code>& classes) {
  return fastest_run([&] { classes = model.predict(data, set).classes; });
}

void compare_timings(std::string_view name, const cl::rule_model& model,
                     std::span<const sample> rows) {
  support::temporary_directory directory;
  const exported_loop loop = compile_export(model, directory);
  const cl::predictor predictor(model, get_sample_columns());
  std::vector<cl::code> expected(rows.size());
  std::vector<cl::code> classes(rows.size());
  const double to_ns = 1e9 / static_cast<double>(rows.size());

  const double exported = fastest_run([&] { loop(rows.data(), rows.size(), expected.data()); });
  const double bound = fastest_run([&] {
    for (std::size_t i = 0; i < rows.size(); ++i) classes[i] = predictor.class_index(rows[i]);
  });
  if (classes != expected) throw std::logic_error("the bound struct and the export disagree");
  fmt::print("{:8} {:4} {:5} {:10} {:8.1f} {:6.1f} ({:.2f})", name, model.form(),
             model.rules().size(), model.condition_count(), exported * to_ns, bound * to_ns,
             bound / exported);

  const std::size_t class_count = model.classes().size();
  std::vector<double> probabilities(rows.size() * class_count);
  const double bound_probabilities = fastest_run([&] {
    for (std::size_t i = 0; i < rows.size(); ++i)
      predictor.probabilities(rows[i], {&probabilities[i * class_count], class_count});
  });
  const cl::dataset data = cl::make_dataset(rows, get_sample_columns());
  const double batch_probabilities =
      fastest_run([&] { model.predict_probabilities(data, probabilities); });
  fmt::print("  probabilities: bound {:5.1f} ({:.2f} of the class) batch {:5.1f}",
             bound_probabilities * to_ns, bound_probabilities / bound, batch_probabilities * to_ns);
  for (const cl::instruction_set set : cl::supported_instruction_sets()) {
    const double batch = time_batch(model, data, set, classes);
    if (classes != expected) throw std::logic_error("the batch and the export disagree");
    fmt::print("  {} {:5.1f} ({:4.1f})", set, batch * to_ns, exported / batch);
  }
  fmt::print("\n");
}

cl::rule_model learn_model(double numeric_fraction, cl::form form) {
  return cl::learn_rules(
      cl::make_dataset(draw_samples(30'000, numeric_fraction, 2), get_sample_columns()),
      {.form = form, .detail = 10});
}

cl::rule_model truncate_rules(const cl::rule_model& model, std::size_t count) {
  cl::model_parts parts = model.parts();
  parts.rules.resize(std::min(count, parts.rules.size()));
  return cl::rule_model(std::move(parts));
}

/// The export's best case: the first rule of a long list matches nine rows in ten.
cl::rule_model add_common_case(const cl::rule_model& list) {
  cl::model_parts parts = list.parts();
  parts.rules.front().body = {{"x0", cl::number_range::above(0.8)}};
  return cl::rule_model(std::move(parts));
}

}  // namespace

int main() try {
  fmt::print(
      "CPU ns a row. In brackets: bound / exported, then exported / batch.\n"
      "table    form rules conditions exported  bound         batch\n");
  for (const auto& [name, numeric_fraction] :
       {std::pair{"numbers", 1.0}, {"text", 0.0}, {"mixed", 0.5}}) {
    const std::vector<sample> rows = draw_samples(30'000, numeric_fraction, 3);
    for (const cl::form form : {cl::form::set, cl::form::list}) {
      const cl::rule_model model = learn_model(numeric_fraction, form);
      for (const std::size_t rules : {1U, 3U, 20U, 200U})
        compare_timings(name, truncate_rules(model, rules), rows);
      if (form == cl::form::list)
        compare_timings("skewed", add_common_case(truncate_rules(model, 50)), rows);
    }
  }

  const cl::rule_model model = truncate_rules(learn_model(0.5, cl::form::set), 20);
  std::vector<cl::code> classes;
  for (const std::size_t count : {100'000U, 1'000'000U, 10'000'000U}) {
    const auto data = cl::make_dataset(draw_samples(count, 0.5, 3), get_sample_columns());
    fmt::print("a batch of {} rows: {:.2f} ms\n", count,
               1e3 * time_batch(model, data, cl::best_instruction_set(), classes));
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
