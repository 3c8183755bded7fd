#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include <conceptlearn/data/columns.hpp>
#include <conceptlearn/data/temporal.hpp>

#include "support/catch.hpp"

namespace cl = conceptlearn;
namespace chrono = std::chrono;

static_assert(cl::temporal_value<chrono::sys_days> && cl::temporal_value<chrono::local_seconds> &&
              cl::temporal_value<chrono::year_month_day>);
static_assert(!cl::temporal_value<chrono::steady_clock::time_point> &&
              !cl::temporal_value<chrono::seconds>);

TEST_CASE("Dates parse and print as std::chrono's calendar has them") {
  for (int days = -719'528; days < 2'932'897; days += days > 0 && days < 12'000 ? 1 : 367) {
    const chrono::year_month_day date{chrono::sys_days{chrono::days{days}}};
    const std::string text = fmt::format("{:04}-{:02}-{:02}", int{date.year()},
                                         unsigned{date.month()}, unsigned{date.day()});
    const cl::time_value expected{days * 86'400.0, cl::temporal_kind::date};
    REQUIRE((cl::parse_iso_time(text) == expected && cl::cell(date) == cl::cell(expected)));
    REQUIRE(cl::format_iso_time(expected.seconds, expected.kind) == text);
  }
}

TEST_CASE("A timestamp is converted to UTC and keeps its microseconds") {
  const auto normalize = [](const char* text) {
    return cl::cell(cl::parse_iso_time(text).value()).text();
  };
  CHECK(normalize("2026-04-09 14:30") == "2026-04-09T14:30:00");
  CHECK(normalize("2026-04-09T00:00:00Z") == "2026-04-09T00:00:00");
  CHECK(normalize("2026-04-09T01:30:05+02:00") == "2026-04-08T23:30:05");
  CHECK(normalize("2026-04-09T01:30:05-0130") == "2026-04-09T03:00:05");
  CHECK(normalize("1969-12-31T23:59:59.250") == "1969-12-31T23:59:59.25");
  CHECK(normalize("2026-04-09T14:30:05.123456789") == "2026-04-09T14:30:05.123456");
}

TEST_CASE("Text that is not an ISO time does not parse") {
  for (const char* text :
       {"", "2026", "2026-4-9", "2026-02-29", "2026-13-01", "2026-04-00", "2026-04-09T",
        "2026-04-09T25:00", "2026-04-09T10:00:00.", "2026-04-09 10:00 PM", "2026-04-091"})
    CHECK_FALSE(cl::parse_iso_time(text));
}

TEST_CASE("A date column takes ISO text and std::chrono values, and no plain number") {
  const auto day = cl::attribute::numeric("day", cl::temporal_kind::date);
  const std::vector<cl::cell> cells{"2026-04-09", chrono::year{2026} / 4 / 9, cl::missing};
  const cl::series column(day, cells);
  CHECK(column[0] == column[1]);
  CHECK(column[0].text() == "2026-04-09");
  CHECK(column[2].is_missing());
  CHECK_THROWS_AS(cl::series(day, std::vector<cl::cell>{20260409}), cl::input_error);
  CHECK_THROWS_AS(cl::series(cl::attribute::numeric("price"), {&cells[1], 1}), cl::input_error);
}

TEST_CASE("Cells of ISO text or std::chrono values make a temporal column") {
  const cl::dataset data({"day", "time", "note", "class"},
                         {{"2026-04-09", "2026-04-09", "2026-04-09", "a"},
                          {chrono::year{2026} / 4 / 10, "2026-04-09 12:00", "soon", "b"}});
  CHECK(data.schema()[0].temporal() == cl::temporal_kind::date);
  CHECK(data.schema()[1].temporal() == cl::temporal_kind::timestamp);
  CHECK(data.schema()[2].is_nominal());
}

TEST_CASE("std::chrono members are date and timestamp columns") {
  struct event {
    chrono::year_month_day day;
    std::optional<chrono::sys_time<chrono::milliseconds>> time;
  };
  const auto day = chrono::year{2026} / 4 / 9;
  const std::vector<event> events{{day, chrono::sys_days{day} + chrono::milliseconds{1500}},
                                  {day, std::nullopt}};
  const cl::dataset data = cl::make_dataset(
      events, cl::columns(cl::column("day", &event::day), cl::column("time", &event::time)),
      {.has_target = false});
  CHECK(data.schema()[0].temporal() == cl::temporal_kind::date);
  CHECK(data[0]["day"].text() == "2026-04-09");
  CHECK(data[0]["time"].text() == "2026-04-09T00:00:01.5");
  CHECK(data[1]["time"].is_missing());
}
