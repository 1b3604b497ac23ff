#include <doctest/doctest.h>

#include <algorithm>

#include "kernel_compare/report/baseline.hpp"
#include "kernel_compare/report/text.hpp"
#include "kernel_compare/sample.hpp"
#include "races.hpp"

namespace clsift::compare {

TEST_CASE("a timing is the median, with a spread that drops outliers once repeats are many") {
  const Timing few = summarize({5, 1, 3, 100, 2});
  CHECK(few.median == 3);
  CHECK(few.low == 1);
  CHECK(few.high == 100);
  const Timing many = summarize({9, 1, 8, 2, 7, 3, 1000, 4, 5});
  CHECK(many.low == 2);
  CHECK(many.high == 9);
  CHECK(summarize({4, 2}).median == 3);
  CHECK(summarize({7}).high == 7);
}

TEST_CASE("the spread holds the true median about 19 times in 20") {
  for (const int repeats : {5, 9, 15, 40}) {
    int held = 0;
    for (int trial = 0; trial < 1000; ++trial) {
      std::vector<double> seconds(repeats);
      for (int i = 0; i < repeats; ++i)
        seconds[i] = static_cast<double>(random_bits(trial, i)) * 0x1p-64;
      const Timing timing = summarize(seconds);
      held += timing.low <= 0.5 && timing.high >= 0.5 ? 1 : 0;
    }
    CAPTURE(repeats);
    CHECK(held > 915);
    CHECK(held < 990);
  }
}

TEST_CASE("a verdict names a winner only when the spreads lie apart") {
  CHECK(race_of({timed("slow", 2), timed("fast", 1)}).verdict() ==
        "fast is fastest, 2.00 times as fast as slow");
  CHECK(race_of({timed("a", 1.1, 0.06), timed("b", 1, 0.06)}).verdict() ==
        "no clear difference between b and a");
  CHECK(race_of({timed("slow", 3), timed("a", 1.01), timed("b", 1)}).verdict() ==
        "no clear difference between b and a; slow takes 3.00 times as long");
}

TEST_CASE("a verdict places each kernel of the user's") {
  Race race = race_of({timed("a", 1), timed("b", 2), own(timed("x", 3)), own(wrong("y"))});
  race.skipped = {{"z", "it cannot", false, true}};
  CHECK(race.verdict() ==
        "a is fastest, 2.00 times as fast as b; your x is number 3 of 3, and took 3.00 times as "
        "long as a; your y is WRONG; your z did not run");
}

TEST_CASE("one repeat names no winner") {
  Race race = race_of({timed("a", 1, 0), own(timed("x", 3, 0))});
  for (Result& result : race.results) result.kernel->repeats = 1;
  CHECK(race.verdict() ==
        "one repeat cannot name a winner; your x is right, and took 3.00 times as long as a");
  CHECK(holds(sweep_text({&race, &race}), "one repeat cannot tell"));
}

TEST_CASE("without the textbook variant, ratios refer to the library's slowest") {
  const Race race = race_of({timed("a", 1), timed("b", 2), own(timed("x", 4))});
  for (const char* words : {"vs b", "2.00x", "0.50x"}) CHECK(holds(race_text(race), words));
  CHECK_FALSE(race.speedup(race.results[0]).has_value());
  CHECK_FALSE(holds(sweep_text({&race, &race}), "auto/best"));
}

TEST_CASE("a wrong variant is shown as wrong, and never ranked") {
  const Race race = race_of({timed("slow", 2), wrong("cheat")});
  CHECK(race.ranking().size() == 1);
  CHECK(race.verdict() == "only slow was timed");
  CHECK(holds(race_text(race), "cheat is WRONG: 1 is not 2"));
  CHECK_FALSE(race.passed());
  CHECK(race_of({wrong("cheat")}).verdict() == "no variant gave a right result");
}

TEST_CASE("a variant that cannot do a job is no failure, but one that breaks is") {
  Race race = race_of({timed("slow", 2)});
  race.skipped = {{"narrow", "the rows are too long", false}};
  CHECK(race.passed());
  race.skipped[0].failed = true;
  CHECK_FALSE(race.passed());
}

TEST_CASE("a slice counts as the whole job in ratios, and the table says so") {
  Race race = race_of({timed("slow", 0.5), timed("fast", 1), timed("picked", 1.25)});
  race.results[0].slice = 1.0 / 16;
  race.results[2].chosen = true;
  CHECK(race.ranking()[0]->variant == "fast");
  CHECK(race.speedup(race.results[1]).value() == 8);
  CHECK(race.copy_share(race.results[1]).value() == 0.5);
  CHECK(race.auto_over_best().value() == 1.25);
  CHECK(holds(race_text(race), "on a slice of 1/16"));
  CHECK(holds(auto_text(run_of({race})), "at 0 of 1 points"));
}

TEST_CASE("only a slowdown beyond the noise and the tolerance is a regression") {
  const Run before = run_of({race_of({timed("a", 1, 0.1)})});
  const auto regressions = [&](const Result& now, double tolerance) {
    return changes_since(before, run_of({race_of({now})}), tolerance).regressions;
  };
  CHECK(regressions(timed("a", 1.15, 0.1), 0) == 0);
  CHECK(regressions(timed("a", 1.25, 0.1), 0) == 1);
  CHECK(regressions(timed("a", 1.25, 0.1), 0.1) == 0);
  CHECK(regressions(timed("a", 0.5), 0) == 0);
  CHECK(regressions(timed("new", 9), 0) == 0);
  CHECK(regressions(wrong("a"), 0) == 1);

  Race gone = race_of({});
  gone.skipped = {{"a", "no longer able", false}};
  CHECK(changes_since(before, run_of({gone}), 0).regressions == 1);
  Race elsewhere = race_of({timed("a", 9)});
  elsewhere.device = "another card";
  CHECK(changes_since(before, run_of({elsewhere}), 0).compared == 0);
}

TEST_CASE("a job is compared with the baseline even if it now runs another variant or kernel") {
  const auto changes = [](const std::vector<Result>& before, const Race& now) {
    return changes_since(run_of({race_of(before)}), run_of({now}), 0);
  };
  Result a = timed("a", 1), b = timed("b", 2);
  a.chosen = b.chosen = true;
  const Changes alone = changes({a}, race_of({b}));
  CHECK(alone.regressions == 1);
  CHECK(holds(alone.text, "SLOWER; ran a, now runs b"));
  CHECK(changes({b}, race_of({a})).regressions == 0);
  CHECK(changes({a}, race_of({a})).compared == 1);

  // No variant is slower, but auto is.
  const Changes among_all = changes({a, timed("b", 2)}, race_of({timed("a", 1), b}));
  CHECK(among_all.compared == 3);
  CHECK(among_all.regressions == 1);

  Race gone = race_of({});
  gone.skipped = {{"auto", "no longer able", false}};
  CHECK(changes({a}, gone).regressions == 1);

  a.chosen = b.chosen = false;
  CHECK(changes({a}, race_of({b})).compared == 0);
  a.settings = b.settings = "a.lanes=8";
  CHECK(changes({a}, race_of({b})).regressions == 1);

  Result other_kernel = a;
  other_kernel.kernel_name = "a-tiles";
  CHECK_FALSE(holds(changes({a}, race_of({other_kernel})).text, "now runs"));
  a.kernel_name = "a-lanes";
  CHECK(holds(changes({a}, race_of({other_kernel})).text, "noise; ran a-lanes, now runs a-tiles"));
}

TEST_CASE("a sample is whole for small jobs, and else holds the ends and the seams") {
  CHECK(sample(4, 4) == std::vector<std::int64_t>{0, 1, 2, 3});
  CHECK(sample(0, 4).empty());
  const std::int64_t count = (std::int64_t{1} << 33) + 5;
  const auto chosen = sample(count, 4096);
  CHECK(chosen.size() <= 4096);
  CHECK(chosen.size() > 3500);
  CHECK(std::adjacent_find(chosen.begin(), chosen.end(), std::greater_equal()) == chosen.end());
  CHECK(chosen[511] == 511);
  CHECK(chosen.back() == count - 1);
  for (int power = 0; power <= 33; ++power) {
    CHECK(std::adjacent_find(chosen.begin(), chosen.end(), [&](std::int64_t a, std::int64_t b) {
            return b == a + 1 && b % (std::int64_t{1} << power) == 0;
          }) != chosen.end());
  }
}

}  // namespace clsift::compare
