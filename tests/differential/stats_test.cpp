#include <doctest/doctest.h>

#include <algorithm>
#include <span>

#include "draw.hpp"
#include "internals.hpp"
#include "run.hpp"
#include "stats/check.hpp"
#include "support/compare.hpp"
#include "support/filter.hpp"

namespace clsift::test {
namespace {

bool sorts(const std::string& variant) { return variant == "auto" || variant.starts_with("sort"); }

// Each job runs on all the variants. `sort` and `radix` have a program for each power of two.
struct RowStatistics {
  DType dtype;
  Sizes lengths;
  std::vector<std::string> variants{};  // Unless set, all that can do the job, and "auto".
  TuningValues tuning{};
  bool is_biweight = false;

  void operator()(Job& job) const {
    Random& random = job.random;
    const std::int64_t length = draw_size(lengths, random);
    const RowShape shape = draw_row_shape(length, random);
    StatsOptions options = draw_options(random, 0, "auto");
    shape.name_axes(options, random);
    if (is_biweight) options.statistic = draw_biweight(random);
    if (std::holds_alternative<Quantile>(options.statistic)) options.method = draw_method(random);
    const DType working = working_dtype(dtype);
    std::optional<TwoColumns> table;
    if (shape.axes.size() == 1 && random.chance(0.15)) table.emplace(shape, dtype, working, random);
    Array input =
        table ? table->column(dtype, shape.extents) : draw_input(dtype, shape.extents, random);
    fill_with_signals(input, shape.axis, length, random);
    if (is_biweight && random.chance(0.4)) fill_with_noise(input, random);
    narrow_integers_for(options.statistic, input);

    const ScopedTuning scope = job.tune("stats", tuning);
    const std::vector<std::string> names = variants_for(job, input, options);
    std::optional<Array> first;
    for (const std::string& variant : names) {
      options.variant = variant;
      Array output = table ? table->column(working, shape.without_axis())
                           : draw_output(working, shape.draw_results(random), random);
      check_stats(job.caller(), input, output, options, distance_in(table));
      if (first && !is_mean(options.statistic)) check_equal(output, *first, names.front());
      if (!first) first = std::move(output);
    }
    options.variant = names[random.between(0, std::ssize(names) - 1)];
    if (!is_biweight && shape.extents.size() < CLSIFT_MAX_DIMENSIONS && random.chance(0.2))
      check_quantiles(job, input, shape, options);
  }

  static void check_quantiles(Job& job, const Array& input, const RowShape& shape,
                              StatsOptions options) {
    Random& random = job.random;
    const bool has_many = sorts(options.variant) && random.chance(0.5);
    options.statistic = Median{};
    options.method = draw_method(random);
    options.quantiles =
        draw_quantiles(has_many ? CLSIFT_MAX_QUANTILES + random.between(1, 24) : 3, random);
    Extents extents = shape.draw_results(random);
    extents.insert(extents.begin(), std::ssize(options.quantiles));
    Array output = draw_output(working_dtype(input.layout().dtype()), extents, random);
    check_stats(job.caller(), input, output, options);
  }

  [[nodiscard]] std::vector<std::string> variants_for(const Job& job, const Array& input,
                                                      const StatsOptions& options) const {
    if (!variants.empty()) return variants;
    std::vector<std::string> names = able_variants(job.target.context, input, options);
    names.emplace_back("auto");
    return names;
  }
};

RowStatistics biweights(DType dtype, Sizes lengths, std::vector<std::string> variants) {
  return {dtype, lengths, std::move(variants), {}, true};
}

RowStatistics draw_row_statistics(Random& random) {
  const std::int64_t longest = std::int64_t{1} << random.between(3, 17);
  return {draw_type(random),
          {longest == 8 ? 0 : longest / 2 - 1, longest + 1},
          {},
          draw_tuning("stats", random),
          random.chance(0.2)};
}

}  // namespace

TEST_CASE("stats") {
  using enum DType;
  const std::string one_item = "work_group=1,local_memory=1024";
  Batches batches{
      .posed =
          {
              {160, On::all, RowStatistics{float32, {0, 8}}},
              {120, On::all, RowStatistics{float64, {0, 8}}},
              {80, On::all, RowStatistics{float32, {33, 64}, {"sort"}}},
              {160, On::all, RowStatistics{float32, {65, 512}}},
              {120, On::all, RowStatistics{float64, {129, 512}}},
              {6, On::all, RowStatistics{float32, {33000, 70000}}},
              {8, On::all, RowStatistics{float64, {65535, 65800}}},
              {8, On::gpu, RowStatistics{int16, {5, 8}, {"radix"}}},
              {8, On::gpu, RowStatistics{uint64, {5, 8}, {"radix"}}},
              {8, On::gpu, RowStatistics{float32, {5, 8}}, one_item},
              {8, On::gpu, RowStatistics{float32, {2900, 3000}}, one_item},
              {60, On::all, biweights(float32, {5, 8}, {"auto", "sort-whole"})},
              {30, On::all, biweights(float32, {257, 512}, {"sort"})},
              {60, On::all, RowStatistics{float32, {0, 3000}, {"sort-whole"}}},
          },
      .posed_if_asked =
          {
              {40, On::all, RowStatistics{float32, {33, 64}}},
              {80, On::gpu, RowStatistics{float32, {513, 17000}, {"split"}}},
              {120, On::gpu, RowStatistics{uint32, {0, 8}, {"sort"}}},
              {120, On::gpu, RowStatistics{uint8, {129, 256}, {"radix"}}},
              {60, On::all, biweights(float64, {0, 3000}, {"sort-whole"})},
              {30, On::gpu, biweights(float64, {29, 32}, {"sort-items", "sort-teams"})},
              {20, On::gpu, RowStatistics{float32, {121, 128}, {"sort-items", "sort-teams"}}},
          },
      .never_posed = {
          {240, On::cpu, RowStatistics{float32, {513, 17000}}},
          {160, On::cpu, RowStatistics{int16, {9, 300}, {"bisect", "split", "partition"}}},
          {20, On::cpu, RowStatistics{uint64, {9, 300}, {"bisect", "split", "partition"}}},
          {8, On::gpu, RowStatistics{int16, {9, 300}, {"split"}}},
          {8, On::gpu, RowStatistics{uint64, {9, 300}, {"split"}}},
          {150, On::cpu, biweights(float32, {0, 300}, {"sort-lanes"})},
          {60, On::cpu, biweights(float64, {0, 5000}, {"sort-lanes"})},
          {20, On::cpu, biweights(int16, {9, 16}, {"auto"})},
          {6, On::all, biweights(float32, {66000, 70000}, {"auto"})},
          {30, On::gpu, biweights(float32, {4095, 8192}, {"sort-teams"})},
          {30, On::gpu, RowStatistics{float64, {2049, 4096}, {"sort-teams"}}},
      }};
  // `sort` is the quickest to compile.
  for (const DType dtype : std::span(kAllTypes).subspan(2))
    batches.never_posed.push_back({8, On::all, RowStatistics{dtype, {5, 8}, {"sort"}}});
  for (const End end : {End::least, End::greatest}) {
    const TuningValues tuning = extreme_tuning("stats", end);
    batches.posed.insert(
        batches.posed.end(),
        {{10, On::all, RowStatistics{float32, {5, 8}, {"sort"}, tuning}},
         {4, On::all, RowStatistics{float32, {65900, 66000}, {"split"}, tuning}},
         {10, On::cpu, RowStatistics{float32, {257, 300}, {"bisect", "partition"}, tuning}},
         {10, On::gpu, RowStatistics{float32, {257, 300}, {"radix"}, tuning}}});
  }
  run_jobs("stats", batches, draw_row_statistics);
}

}  // namespace clsift::test
