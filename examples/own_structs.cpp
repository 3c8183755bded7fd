// Learns from a program's own structs, and then predicts on them.
#include <cstdint>
#include <cstdio>
#include <exception>
#include <optional>
#include <random>
#include <string_view>
#include <vector>

#include <conceptlearn/rules/learn.hpp>
#include <conceptlearn/rules/predictor.hpp>

namespace cl = conceptlearn;

namespace {

enum class service_level : std::uint8_t { economy, express };

/// Names for the rules to use. Without this, or a fmt::formatter, they would say 0 and 1.
std::string_view format_as(service_level level) {
  return level == service_level::express ? "express" : "economy";
}

struct parcel {
  service_level service = service_level::economy;
  double distance_km = 0;
  std::optional<double> weight_kg;  // Not every parcel is weighed.
  bool late = false;
};

/// A made-up record: economy parcels are late over long distances, and heavy ones always.
std::vector<parcel> generate_parcels() {
  std::minstd_rand random;
  std::vector<parcel> parcels(2000);
  for (parcel& p : parcels) {
    p.service = random() % 3 == 0 ? service_level::express : service_level::economy;
    p.distance_km = static_cast<double>(random() % 900);
    if (random() % 10 != 0) p.weight_kg = static_cast<double>(random() % 300) / 10;
    p.late = (p.service == service_level::economy && p.distance_km > 600) || p.weight_kg > 25;
  }
  return parcels;
}

}  // namespace

int main() try {
  // Name the members once.
  const auto columns = cl::columns(
      cl::column("service", &parcel::service), cl::column("distance_km", &parcel::distance_km),
      cl::column("weight_kg", &parcel::weight_kg), cl::column("late", &parcel::late));

  const auto parcels = cl::make_dataset(generate_parcels(), columns, {.target = "late"});
  for (const cl::notice& notice : parcels.notices()) fmt::print(stderr, "{}\n", notice);
  const auto model = cl::learn_rules(parcels, {.form = cl::form::list});
  fmt::print("{}\n", model);

  // Bound once, it answers for each struct without allocating: by name, or in the class's own type.
  const cl::predictor lateness(model, columns);
  const auto is_late = lateness.as({false, true});
  for (const parcel& query : {parcel{service_level::economy, 750, 2.0},
                              parcel{service_level::express, 750, std::nullopt}})
    fmt::print("{} over {} km: {} ({})\n", format_as(query.service), query.distance_km,
               is_late(query) ? "late" : "on time", cl::explain(model, lateness.predict(query)));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
