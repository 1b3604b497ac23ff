#include "io/dates.hpp"

#include <doctest/doctest.h>
#include <fmt/chrono.h>

#include <numeric>

#include "support/array.hpp"
#include "support/targets.hpp"

namespace clsift::test {
namespace {

std::vector<io::DateReading> readings_of(const std::vector<std::string>& cells,
                                         const std::string& format = "") {
  io::Times times{.file = "file", .cells = cells, .format = format};
  times.lines.resize(cells.size());
  std::iota(times.lines.begin(), times.lines.end(), 1);
  return io::date_readings(times);
}

io::Instant instant_of(const std::string& cell, const std::string& format = "") {
  CAPTURE(cell);
  const auto readings = readings_of({cell}, format);
  REQUIRE(readings.size() == 1);
  return readings[0].instants[0].value_or(io::Instant{});
}

std::int64_t seconds_of(const std::string& cell, const std::string& format = "") {
  return instant_of(cell, format).seconds.time_since_epoch().count();
}

TEST_CASE("dates: every spelling gives the times that were written") {
  Random random(3);
  for (const std::string day : {"%Y-%m-%dT", "%Y.%m.%d ", "%Y/%m/%d ", "%d.%m.%Y ", "%m/%d/%Y ",
                                "%d/%m/%Y, ", "%Y%m%d ", "%d-%b-%Y ", "%b %d, %Y "}) {
    for (const std::string clock : {"%H:%M:%S", "%I:%M:%S %p", "%H%M%S"}) {
      std::vector<std::time_t> times = {1603456245};  // A 23rd, which can be no month.
      for (int i = 0; i < 40; ++i) times.push_back(random.between(0, 2000000000));
      std::vector<std::string> cells;
      for (const std::time_t time : times)
        cells.push_back(fmt::format(fmt::runtime("{:" + day + clock + "}"), fmt::gmtime(time)));
      CAPTURE(cells[0]);
      for (const std::string& format : {std::string(), day + clock}) {
        const auto readings = readings_of(cells, format);
        REQUIRE(readings.size() == 1);
        CHECK(readings[0].format == day + clock);
        std::vector<std::time_t> read;
        for (const auto& instant : readings[0].instants)
          read.push_back(instant.value_or(io::Instant{}).seconds.time_since_epoch().count());
        CHECK(read == times);
      }
    }
  }
}

TEST_CASE("dates: clocks, fractions and offsets") {
  CHECK(seconds_of("1970-02") == 31 * 86400);
  CHECK(seconds_of("2.1.1970") == 86400);
  CHECK(seconds_of("2-Jan-70") == 86400);
  CHECK(seconds_of("1970-01-01T24:00") == 86400);
  CHECK(seconds_of("1970-01-01 23:59:60") == 86400);
  CHECK(seconds_of("12:05 AM") == 300);
  CHECK(seconds_of("12:05pm") == 43500);
  for (const std::string clock :
       {"02:00+01:00", "02:00:00 +0100", "00-01", "01:00Z", "01:00:00 UTC"}) {
    CHECK(seconds_of("1970-01-01T" + clock) == 3600);
    CHECK(instant_of("1970-01-01T" + clock).has_offset);
  }
  CHECK(instant_of("9:30:00,25").rest.count() == 250000000);
  CHECK(instant_of("1500-01-01 10:30:59.999999999000").rest.count() == 999999999);
  CHECK(instant_of("103000.5", "%H%M%S.%f").rest.count() == 500000000);
  CHECK(seconds_of("1970 032", "%Y %j") == 31 * 86400);
  CHECK(seconds_of("02:05", "%M:%S") - seconds_of("00:00", "%M:%S") == 125);
}

TEST_CASE("dates: a time in a column is what it is alone") {
  Random random(4);
  std::vector<std::string> cells;
  for (int i = 0; i < 300; ++i) {
    cells.push_back(fmt::format("2024-03-0{} {}:{}{}{}", random.between(1, 2),
                                random.one_of({"01", "1", "12"}), random.one_of({"05", "59"}),
                                random.one_of({"", ":07", ":7", ":60", ":07.25"}),
                                random.one_of({"", "", "Z", " PM", " AM", "+01:00", "-0230"})));
  }
  const auto column = readings_of(cells).at(0).instants;
  for (std::size_t i = 0; i < cells.size(); ++i) CHECK(column[i] == instant_of(cells[i]));
}

TEST_CASE("dates: any format is safe") {
  CHECK(seconds_of("1970-1-2 00:01:05", "%4Y-%-m-%99999999999d %T") == 86465);
  CHECK(seconds_of("Thu Jan  1 00:00:05 1970", "%c") == 5);
  CHECK(seconds_of("1970 12:00:05 PM", "%Y %r") == 43205);
  for (const std::string format : {"%S", "%T", "%X", "%r", "%c", "%M%S", "%M %20S", "%OS", "%"}) {
    for (const std::string cell : {"x", "10x", "10 x", "99999999999999999999"})
      check_refused([&] { readings_of({cell}, format); }, "does not fit");
  }
}

TEST_CASE("dates: a column that fits in two ways has two readings") {
  CHECK(readings_of({"03/04/2021", "03/05/2021"}).size() == 2);
  CHECK(readings_of({"03/04/2021", "", "03/13/2021"}).size() == 1);
  CHECK(readings_of({"04/04/2021"}).size() == 1);
  CHECK(readings_of({"23/10/20"}).size() == 2);
}

TEST_CASE("dates: the first time that does not fit is named") {
  for (const std::string bad :
       {"2023-02-29", "2023-13-01", "2023-02-28T25:00", "2023-02-28 10:61", "2023-02-28 10:30:75",
        "2023-02-28 13:00 PM", "2023-02-28x", "2023-02-28 10:30-", "2023-02-28 10:30 CET",
        "2023-02-28 10:30:00.0000000001", "28.02.2023"}) {
    CAPTURE(bad);
    check_refused([&] { readings_of({"2023-02-27", bad}); }, "line 2");
  }
  check_refused([] { readings_of({"13/01/2021", "01/13/2021"}); }, "line 2");
  check_refused([] { readings_of({"10:."}, "%M:%S"); }, "does not fit");
  check_refused([] { readings_of({"03/04/21"}, "%d/%m/%Y"); }, "does not fit --time-format");
}

}  // namespace
}  // namespace clsift::test
