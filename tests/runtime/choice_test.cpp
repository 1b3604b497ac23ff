// The rules of the choice among kernels, on a made-up table. Nothing is compiled.
#include "runtime/tuning/choice.hpp"

#include <doctest/doctest.h>

#include "support/targets.hpp"

using namespace clsift;
using namespace clsift::test;

namespace {

struct MadeUpJob {
  core::Demands demands{core::kQuantile};
  std::int64_t window = 5;
};

core::KernelEntry<MadeUpJob> made_up(core::Names names, core::Abilities takes, std::int64_t widest,
                                     core::Cost cost) {
  return {.names = names,
          .takes = takes,
          .limits =
              [=](const auto&, const MadeUpJob& job, const auto&) {
                return core::Limits{{"windows", job.window, widest}};
              },
          .cost = [=](const auto&...) { return cost; },
          .program = [=](const core::Runtime& runtime,
                         const auto&...) { return core::Program(runtime, names.kernel, {}); },
          .make = {}};
}

const core::Table<MadeUpJob>& made_up_table() {
  using core::kLookedUp, core::kMad, core::kQuantile;
  static const core::Table<MadeUpJob> table{
      "made-up",
      {{"textbook"}, {"fixed"}, {"any"}},
      {made_up({"textbook", "textbook"}, {.statistics = kLookedUp}, 99, {}),
       made_up({"any", "slow"}, {.statistics = kLookedUp, .ranges = true}, 50, {4}),
       made_up({"any", "roomy"}, {.statistics = kMad}, 50, {3, false, 1 << 20}),
       made_up({"fixed", "fixed"}, {.statistics = kQuantile, .gaps = core::Gaps::marked}, 9,
               {3.999, true})},
      [](const MadeUpJob&) { return std::string("all"); },
      [](const MadeUpJob& job) { return job.demands; }};
  return table;
}

std::string made_up_choice(const Context& context, const MadeUpJob& job, core::Use use,
                           const std::string& requested = "auto") {
  return choose(runtime_of(context), made_up_table(), job, requested, use).names().kernel;
}

}  // namespace

TEST_CASE("auto takes the cheapest kernel that can do the job, and a name takes its own") {
  using enum core::Use;
  const Context context = targets().front().new_context({.cache_dir = ""});
  CHECK(made_up_choice(context, {}, plan) == "fixed");
  CHECK(made_up_choice(context, {}, call) == "slow");
  CHECK(made_up_choice(context, {}, call, "fixed") == "fixed");
  CHECK(made_up_choice(context, {}, plan, "textbook") == "textbook");
  CHECK(made_up_choice(context, {.window = 10}, plan) == "slow");
  CHECK(made_up_choice(context, {{core::kAnyQuestions}}, plan) == "slow");
  CHECK(made_up_choice(context, {{core::kMad}}, call) == "roomy");
  {
    const ScopedMemoryLimit limit(context, 1 << 20);
    CHECK(made_up_choice(context, {{core::kMad}}, call) == "slow");
    CHECK(made_up_choice(context, {{core::kMad}}, plan) == "roomy");
  }
  const ScopedTuning tuning(context, "made-up", {{"variant", "textbook"}});
  CHECK(made_up_choice(context, {}, call) == "textbook");
  CHECK(made_up_choice(context, {{.statistic = core::kMad, .has_ranges = true}}, call) == "slow");
}

TEST_CASE("a kernel that only marks gaps gets a second one, where there can be any") {
  const core::Runtime& runtime = runtime_of(targets().front().context);
  for (const bool has_gaps : {false, true}) {
    const MadeUpJob job{{core::kQuantile, has_gaps}};
    const auto second =
        choose_pass(runtime, made_up_table(), job, "auto", core::Use::plan).for_gaps;
    CHECK(std::string(second ? second->names().kernel : "") == (has_gaps ? "slow" : ""));
  }
}

TEST_CASE("a refusal names what the kernel lacks") {
  const auto refuses = [](const MadeUpJob& job, const char* requested, const char* words) {
    check_refused(
        [&] { made_up_choice(targets().front().context, job, core::Use::plan, requested); }, words,
        Status::unsupported);
  };
  refuses({.window = 10}, "fixed", "windows of up to 9, not 10");
  refuses({.window = 100}, "auto", "variant auto of made-up cannot do this job");
  refuses({{core::kAnyQuestions}}, "fixed", "it takes only quantiles");
  refuses({{.statistic = core::kMad, .has_ranges = true}}, "roomy", "it takes no ranges");
  refuses({{.statistic = core::kQuantile, .planes = 2}}, "slow", "1 of the quantiles at a time");
}
