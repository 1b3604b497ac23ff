#include <doctest/doctest.h>

#include <algorithm>

#include "call.hpp"
#include "compare.hpp"
#include "draw.hpp"
#include "internals.hpp"
#include "run.hpp"
#include "stats/check.hpp"
#include "support/filter.hpp"

namespace clsift::test {
namespace {

constexpr std::int64_t kMostRowValues = 10000;

// Each job runs on all the variants. `sort` and `radix` have a program for each power of two.
struct RowStatistics {
  DType dtype;
  Sizes lengths;
  std::vector<std::string> variants{};  // Unless set, all that can do the job, and "auto".
  TuningValues tuning{};

  void operator()(Job& job) const {
    Random& random = job.random;
    const std::int64_t length = draw_size(lengths, random);
    const Shape shape =
        draw_shape(length, std::clamp<std::int64_t>(kMostRowValues / (length + 1), 2, 140), random);
    StatsOptions options = draw_options(random, shape.draw_axis(random), "auto");
    if (std::holds_alternative<Quantile>(options.statistic)) options.method = draw_method(random);
    job.describe_options(text_of(describe(options.statistic), ", method ",
                                 static_cast<int>(options.method), ", axis ", options.axis,
                                 options.nan == NanRule::omit ? ", omit NaN" : ""));
    const DType working = working_dtype(dtype);
    std::optional<TwoColumns> table;
    if (random.chance(0.1)) table.emplace(shape, dtype, working, random);
    Array input =
        table ? table->column(dtype, shape.extents) : draw_input(dtype, shape.extents, random);
    fill_with_signals(input, random);
    if (std::holds_alternative<Mad>(options.statistic)) narrow_integers(input);

    const ScopedTuning scope = job.tune("stats", tuning);
    const std::vector<std::string> names = variants_for(job, input, shape.axis);
    std::optional<Array> first;
    for (const std::string& variant : names) {
      options.variant = variant;
      Array output = table ? table->column(working, shape.without_axis())
                           : draw_output(working, shape.draw_one_a_row(random), random);
      run(job, input, output, options, table);
      check_results(input, output, options);
      if (first && !is_mean(options.statistic)) check_equal(output, *first, names.front());
      if (!first) first = std::move(output);
    }
    if (shape.extents.size() < CLSIFT_MAX_DIMENSIONS && random.chance(0.2))
      check_quantiles(job, input, shape, options);
  }

  static void check_quantiles(Job& job, const Array& input, const Shape& shape,
                              StatsOptions options) {
    options.statistic = Median{};
    options.quantiles = {job.random.unit(), 1, job.random.unit()};
    Extents extents = shape.draw_one_a_row(job.random);
    extents.insert(extents.begin(), std::ssize(options.quantiles));
    Array output = draw_output(working_dtype(input.layout().dtype()), extents, job.random);
    run(job, input, output, options, std::nullopt);
    check_results(input, output, options);
  }

  [[nodiscard]] std::vector<std::string> variants_for(const Job& job, const Array& input,
                                                      int axis) const {
    if (!variants.empty()) return variants;
    std::vector<std::string> names = able_variants(job.context, input, axis);
    names.emplace_back("auto");
    return names;
  }

  static void run(Job& job, const Array& input, Array& output, const StatsOptions& options,
                  const std::optional<TwoColumns>& table) {
    Call call(job, options.variant);
    const Operand& in = call.reads("input", &input);
    const Operand& out = call.writes("output", &output);
    if (table) call.place(out, in, table->distance());
    call.run([&] { return stats(job.context, *in.view, *out.view, options); },
             [&] {
               const StatsPlan plan(job.context, *in.layout, *out.layout, options);
               plan.enqueue(job.context.queue(), in.mem, out.mem, call.workspace_for(plan)).wait();
             });
  }
};

RowStatistics draw_row_statistics(Random& random) {
  const std::int64_t longest = std::int64_t{1} << random.between(3, 17);
  return {draw_type(random),
          {longest == 8 ? 0 : longest / 2 - 1, longest + 1},
          {},
          draw_tuning("stats", random)};
}

}  // namespace

TEST_CASE("stats") {
  using enum DType;
  run_jobs("stats",
           {
               {160, On::all, RowStatistics{float32, {0, 8}}},
               {120, On::all, RowStatistics{float64, {0, 8}}},
               {80, On::all, RowStatistics{float32, {33, 64}}},
               {160, On::all, RowStatistics{float32, {65, 512}}},
               {120, On::all, RowStatistics{float64, {129, 512}}},
               {240, On::cpu, RowStatistics{float32, {513, 17000}}},
               {80, On::gpu, RowStatistics{float32, {513, 17000}, {"split"}}},
               {16, On::all, RowStatistics{float64, {65535, 65800}}},
               {160, On::cpu, RowStatistics{int16, {9, 300}, {"bisect", "split"}}},
               {120, On::gpu, RowStatistics{uint32, {0, 8}, {"sort"}}},
               {120, On::gpu, RowStatistics{uint8, {129, 256}, {"radix"}}},
           },
           draw_row_statistics);
}

}  // namespace clsift::test
