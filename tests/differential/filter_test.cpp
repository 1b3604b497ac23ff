#include "support/filter.hpp"

#include <doctest/doctest.h>

#include "call.hpp"
#include "compare.hpp"
#include "internals.hpp"
#include "run.hpp"
#include "windows.hpp"

namespace clsift::test {
namespace {

// These values change where tiles and chunks end, and need no new program.
TuningValues with_random_seams(TuningValues tuning, Random& random) {
  tuning.insert(tuning.end(), {{"general.tile_windows", random.one_of({"2", "8"})},
                               {"general.chunk_log2", random.one_of({"12", "23"})},
                               {"insertion.run", random.one_of({"128", "512"})}});
  return tuning;
}

// Each job runs on all the kernels.
struct Filters {
  DType dtype;
  Windows windows;
  std::vector<Kernel> kernels;

  void operator()(Job& job) const {
    Random& random = job.random;
    const Signals signals = draw_signals(windows, {0, CLSIFT_MAX_WINDOW}, Purpose::filter, random);
    const Extents& shape = signals.shape.extents;
    FilterOptions options = signals.options;
    job.describe_options(describe(options));
    const Layout result = filter_output_layout(Layout(dtype, shape), options);
    std::optional<TwoColumns> table;
    const bool fits_a_table = !options.ranges && options.quantiles.empty();
    if (fits_a_table && random.chance(0.15))
      table.emplace(signals.shape, dtype, result.dtype(), random);
    Array input = table ? table->column(dtype, shape) : draw_input(dtype, shape, random);
    fill_with_signals(input, random);
    if (options.residual || std::holds_alternative<Mad>(options.statistic)) narrow_integers(input);

    std::optional<Array> first;
    for (const Kernel& kernel : kernels) {
      options.variant = kernel.variant;
      const ScopedTuning tuning = job.tune("filter", with_random_seams(kernel.tuning, random));
      Array output = table ? table->column(result.dtype(), result.shape())
                           : draw_output(result.dtype(), result.shape(), random);
      run(job, input, output, options, table);
      check_filter_output(input, output, options);
      if (first && !is_mean(options.statistic)) check_equal(output, *first, kernels[0].variant);
      if (!first) first = std::move(output);
    }
  }

  static void run(Job& job, const Array& input, Array& output, const FilterOptions& options,
                  const std::optional<TwoColumns>& table) {
    Call call(job, options.variant);
    const Operand& in = call.reads("input", &input);
    const Operand& out = call.writes("output", &output);
    if (table) call.place(out, in, table->distance());
    call.run([&] { return filter(job.context, *in.view, *out.view, options); },
             [&] {
               const FilterPlan plan(job.context, *in.layout, *out.layout, options);
               plan.enqueue(job.context.queue(), in.mem, out.mem, call.workspace_for(plan)).wait();
             });
  }
};

// On a small job `general` runs its cursors on a CPU. On a GPU it runs the local wavelet matrix, or
// the global one for a window over 5/6 of a tile: over 426 in the smallest groups. On a large job
// it prefers its other kernels.
const Kernel kAsIfLarge{"general", {{"general.lanes_log2", "0"}}};
const Kernel kSmallTiles{"general", {{"general.group_size", "32"}}};

Filters draw_filters(Random& random) {
  Filters set{draw_type(random), draw_windows(random), {kGeneral}};
  const TuningValues tuning = draw_tuning("filter", random);
  if (set.windows.statistic) {
    set.kernels.insert(set.kernels.end(), {{"network", tuning}, {"insertion", tuning}});
  } else {
    set.kernels.push_back(random.one_of({kAsIfLarge, kSmallTiles, Kernel{"general", tuning}}));
  }
  return set;
}

}  // namespace

TEST_CASE("filter") {
  using enum DType;
  const std::vector<Kernel> all{kGeneral, kNetwork, kInsertion};
  const std::vector<Kernel> fast{kGeneral, kNetwork, {"auto"}};
  run_jobs(
      "filter",
      {
          {150, On::all, Filters{float32, {{5, 5}, Median{}}, all}},
          {100, On::all, Filters{float32, {{4, 4}, Quantile{0.9}}, fast}},
          {150, On::all, Filters{float64, {{13, 13}, TrimmedMean{0}}, all}},
          {100, On::all, Filters{float64, {{12, 12}, Quantile{0.3}}, all}},
          {100, On::all, Filters{float32, {{208, 208}, TrimmedMean{0.25}}, fast}},
          {250, On::all, Filters{float32, {{1, 300}}, {kGeneral}}},
          {250, On::all, Filters{float64, {{1, 300}}, {kGeneral}}},
          {40, On::all, Filters{float32, {{301, 4200}}, {kGeneral}}},
          {120, On::cpu, Filters{float32, {{1, 40}}, {kGeneral, kAsIfLarge}}},
          {120, On::cpu, Filters{float64, {{1, 40}}, {kGeneral, kAsIfLarge}}},
          {150, On::cpu, Filters{float32, {{20, 700}}, {kGeneral, kAsIfLarge}}},
          {150, On::cpu, Filters{float64, {{20, 700}}, {kGeneral, kAsIfLarge}}},
          {25, On::cpu, Filters{float32, {{500, 2100}}, {kGeneral, kAsIfLarge}}},
          {25, On::cpu, Filters{float64, {{500, 2100}}, {kGeneral, kAsIfLarge}}},
          {40, On::gpu, Filters{float32, {{31, 700}, Quantile{0.3}}, {kGeneral, kAsIfLarge}}},
          {60, On::gpu, Filters{float32, {{1, 2500}, Quantile{1}}, {kGeneral, kAsIfLarge}}},
          {60, On::gpu, Filters{float64, {{1, 2500}, TrimmedMean{0}}, {kGeneral, kAsIfLarge}}},
          {80, On::gpu, Filters{float32, {{400, 520}}, {kSmallTiles}}},
          {80, On::gpu, Filters{float64, {{427, 1100}}, {kSmallTiles}}},
          {100, On::all, Filters{float32, {{7, 7}, Mad{}}, all}},
          {60, On::cpu, Filters{float64, {{12, 12}, Mad{}}, all}},
          {60, On::all, Filters{float32, {{6, 6}, Median{}, {}, QuantileMethod::nearest}, fast}},
          {80, On::all, Filters{float32, {{1, 200}, Mad{}}, {kGeneral, kAsIfLarge}}},
          {60, On::all, Filters{float64, {{1, 200}, Mad{}}, {kGeneral, kAsIfLarge}}},
          {60, On::cpu, Filters{float32, {{1, 200}, {}, Extra::quantiles}, {kGeneral, kAsIfLarge}}},
          {40, On::cpu, Filters{float64, {{150, 800}, {}, Extra::quantiles}, {kAsIfLarge}}},
          {60, On::gpu, Filters{float32, {{1, 200}, {}, Extra::quantiles}, {kGeneral}}},
          {200, On::all, Filters{float32, {{1, 200}, {}, Extra::ranges}, {kGeneral}}},
          {150, On::all, Filters{float64, {{1, 200}, {}, Extra::ranges}, {kGeneral}}},
          {15, On::cpu, Filters{float32, {{300, 600}, Mad{}}, {kAsIfLarge}}},
          {15, On::gpu, Filters{float32, {{427, 700}, Mad{}}, {kSmallTiles}}},
          {40, On::all, Filters{float32, {{427, 700}, {}, Extra::ranges}, {kSmallTiles}}},
          {80, On::cpu, Filters{int8, {{1, 40}}, {kGeneral}}},
          {80, On::cpu, Filters{uint64, {{1, 40}}, {kGeneral}}},
          {80, On::gpu, Filters{uint16, {{1, 40}}, {kSmallTiles}}},
          {80, On::gpu, Filters{int32, {{1, 40}}, {kSmallTiles}}},
      },
      draw_filters);
}

}  // namespace clsift::test
