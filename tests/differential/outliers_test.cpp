#include <doctest/doctest.h>

#include <algorithm>

#include "call.hpp"
#include "compare.hpp"
#include "internals.hpp"
#include "outliers/outcome.hpp"
#include "run.hpp"
#include "windows.hpp"

namespace clsift::test {
namespace {

// Which of the optional results a call asks for.
struct Wanted {
  bool scores = true;
  bool centers = true;
  bool scales = true;
};

// Returns the number of hits.
std::int64_t run(Job& job, const Array& input, const OutliersOptions& options, Outcome& outcome,
                 Wanted wanted) {
  Call call(job, options.baseline.variant);
  const Operand& in = call.reads("input", &input);
  const Operand& hits = call.writes("hits", &outcome.hits);
  const Operand& scores = call.writes("scores", wanted.scores ? &outcome.scores : nullptr);
  const Operand& centers = call.writes("centers", wanted.centers ? &outcome.centers : nullptr);
  const Operand& scales = call.writes("scales", wanted.scales ? &outcome.scales : nullptr);
  return call.run_listing(
      [&] {
        return outliers(job.context, *in.view, {*hits.view, scores.view, centers.view, scales.view},
                        options);
      },
      [&](Mem total) {
        const OutliersPlan plan(job.context, *in.layout,
                                {*hits.layout, scores.layout, centers.layout, scales.layout},
                                options);
        plan.enqueue(job.context.queue(),
                     {in.mem, hits.mem, total, scores.mem, centers.mem, scales.mem},
                     call.workspace_for(plan))
            .wait();
      });
}

// `blank` with its first `count` elements from `source`.
Array with_first(Array blank, const Array& source, std::int64_t count) {
  for (std::int64_t i = 0; i < std::min(count, blank.size()); ++i) blank.set(i, source.get(i));
  return blank;
}

// The reference judges only whole results. So a call for fewer must give a part of those.
void check_part(Job& job, const Array& input, const OutliersOptions& options, const Outcome& whole,
                std::int64_t total) {
  Random& random = job.random;
  const Outcome blank(input, options,
                      random.one_of<std::int64_t>({0, total, total + 3, random.between(0, total)}));
  const Wanted wanted{random.chance(0.5), random.chance(0.5), random.chance(0.5)};
  Outcome part = blank;
  const std::int64_t reported = run(job, input, options, part, wanted);
  const std::string source = "a call for all results";
  CHECK(reported == total);
  check_equal(part.hits, with_first(blank.hits, whole.hits, 2 * total), source);
  if (wanted.scores)
    check_equal(part.scores, with_first(blank.scores, whole.scores, total), source);
  if (wanted.centers) check_equal(part.centers, whole.centers, source);
  if (wanted.scales) check_equal(part.scales, whole.scales, source);
}

// The steps after the filter have programs for each length, as in their own sets of jobs.
struct Outliers {
  DType dtype;
  Windows windows;
  Sizes lengths;
  std::string variant = "general";
  TuningValues tuning{};

  void operator()(Job& job) const {
    Random& random = job.random;
    const Signals signals = draw_signals(windows, lengths, random);
    OutliersOptions options{signals.options, random.one_of({0.0, 0.7, 2.0, 5.0, 1e300}),
                            random.one_of({Side::above, Side::below, Side::both})};
    options.baseline.variant = variant;
    job.describe_options(text_of(describe(options.baseline), ", sigma ", options.sigma, ", side ",
                                 static_cast<int>(options.side)));
    Array input = draw_input(dtype, signals.shape.extents, random);
    fill_with_signals(input, random);

    const ScopedTuning scope = job.tune("filter", tuning);
    Outcome whole(input, options, input.size());
    const std::int64_t total = run(job, input, options, whole, {});
    whole.check(input, options, total);
    // A mean may round otherwise in other pieces.
    if (!is_mean(options.baseline.statistic)) check_part(job, input, options, whole, total);
  }
};

Outliers draw_outliers(Random& random) {
  Outliers set{draw_type(random), draw_windows(random),
               random.one_of<Sizes>({{0, 16}, {17, 128}, {129, 1024}, {1025, 20000}})};
  if (set.windows.statistic) set.variant = draw_variant("filter", random);
  set.tuning = draw_tuning("filter", random);
  return set;
}

}  // namespace

TEST_CASE("outliers") {
  using enum DType;
  run_jobs("outliers",
           {
               {240, On::all, Outliers{float32, {{1, 40}}, {105, 512}}},
               {60, On::all, Outliers{float32, {{5, 5}, Median{}}, {69, 512}, "network"}},
               {80, On::all, Outliers{float32, {{1, 12}}, {0, 8}}},
               {80, On::cpu, Outliers{float32, {{1, 40}}, {513, 6000}}},
               {80, On::all, Outliers{float64, {{1, 40}}, {169, 512}}},
           },
           draw_outliers);
}

}  // namespace clsift::test
