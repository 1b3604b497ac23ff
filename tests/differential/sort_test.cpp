#include <doctest/doctest.h>

#include <algorithm>

#include "draw.hpp"
#include "internals.hpp"
#include "run.hpp"
#include "sort/cases.hpp"

namespace clsift::test {
namespace {

constexpr std::int64_t kMostKeys = 8192;

Sorting draw_sorting(const SortKind& kind, const Shape& shape, Random& random) {
  const bool in_place = random.chance(0.4);
  const Extents& extents = shape.extents;
  const DType key_type = draw_type_of_size(kind.key_bytes, random);
  const bool has_values = kind.value_bytes > 0;
  const DType value_type = has_values ? draw_type_of_size(kind.value_bytes, random) : key_type;
  std::optional<TwoColumns> table;
  if (random.chance(0.2) && (has_values || (kind.sorted_keys && !in_place)))
    table.emplace(shape, key_type, value_type, random);
  const auto make_input = [&](DType dtype) {
    Array array = table ? table->column(dtype, extents)
                        : (in_place ? draw_output : draw_input)(dtype, extents, random);
    fill_with_signals(array, shape.axis, extents[shape.axis], random);
    if (random.chance(0.7)) add_extreme_patterns(array, random);
    return array;
  };
  const auto make_output = [&](const Array& input) {
    if (in_place || (table && !has_values)) return Array(input.layout());
    return draw_output(input.layout().dtype(), extents, random);
  };
  Sorting arrays{
      .keys = make_input(key_type), .in_place = in_place, .distance = distance_in(table)};
  if (kind.sorted_keys) arrays.sorted_keys = make_output(arrays.keys);
  if (has_values) arrays.values = make_input(value_type);
  if (arrays.values) arrays.sorted_values = make_output(*arrays.values);
  if (kind.indices) arrays.indices = draw_output(DType::int64, extents, random);
  return arrays;
}

// The networks have a program for each power of two. Types of one size share theirs.
struct Sorts {
  std::string variant;
  SortKind kind;
  Sizes lengths;
  std::optional<TuningValues> tuning{};  // quick_tuning(), unless set.

  void operator()(Job& job) const {
    Random& random = job.random;
    const std::int64_t length = draw_size(lengths, random);
    const Shape shape =
        draw_shape(length, std::max<std::int64_t>(kMostKeys / (length + 1), 10), random);
    const SortOptions options{shape.draw_axis(random), random.chance(0.5), variant};
    const ScopedTuning scope = tuning ? job.tune("sort", *tuning) : quick_tuning(job.target);
    check_sort(job.caller(), draw_sorting(kind, shape, random), options);
  }
};

// With random strides, none of them merge.
void eight_dimensions(Job& job) {
  const ScopedTuning scope = quick_tuning(job.target);
  check_sort(job.caller(), draw_sorting(kKeys, {{2, 2, 2, 200, 2, 2, 2, 2}, 3}, job.random),
             {.axis = 3, .variant = "merge"});
}

Sorts draw_sorts(Random& random) {
  const std::string variant = draw_variant("sort", random);
  SortKind kind{random.one_of({1, 2, 4, 4, 8, 8}), random.one_of({0, 0, 4, 8}), random.chance(0.4)};
  kind.sorted_keys = random.chance(0.7) || (kind.value_bytes == 0 && !kind.indices);
  const int most_log2 = variant == "odd-even" ? 5 : (variant == "bitonic" ? 10 : 15);
  const std::int64_t longest = std::int64_t{1} << random.between(1, most_log2);
  return {
      variant, kind, {longest == 2 ? 0 : longest / 2 + 1, longest}, draw_tuning("sort", random)};
}

}  // namespace

TEST_CASE("sort") {
  constexpr SortKind kWideKeys{.key_bytes = 8};
  constexpr SortKind kEverything{.key_bytes = 8, .value_bytes = 8, .indices = true};
  constexpr SortKind kByteKeys{.key_bytes = 1};
  constexpr SortKind kValuesOnly{.key_bytes = 2, .value_bytes = 4, .sorted_keys = false};
  const TuningValues untuned;
  const std::string one_item = "work_group=1,local_memory=4096";
  Batches batches{.posed =
                      {
                          {200, On::all, Sorts{"odd-even", kKeys, {17, 32}}},
                          {40, On::all, Sorts{"odd-even", kIndices, {5, 8}}},
                          {160, On::all, Sorts{"odd-even", kEverything, {0, 2}}},
                          {40, On::all, Sorts{"bitonic", kKeys, {3, 4}}},
                          {240, On::all, Sorts{"bitonic", kPairs, {33, 64}}},
                          {120, On::all, Sorts{"bitonic", kEverything, {33, 64}}},
                          {160, On::all, Sorts{"bitonic", kKeys, {513, 1024}}},
                          {320, On::all, Sorts{"merge", kKeys, {65, 1500}}},
                          {40, On::all, Sorts{"merge", kPairs, {65, 600}}},
                          {240, On::all, Sorts{"merge", kIndices, {65, 600}}},
                          {40, On::all, Sorts{"merge", kWideKeys, {65, 600}}},
                          {160, On::all, Sorts{"merge", kByteKeys, {65, 600}}},
                          {160, On::all, Sorts{"merge", kValuesOnly, {65, 600}}},
                          {6, On::all, eight_dimensions},
                          {3, On::gpu, Sorts{"bitonic", kKeys, {1024, 1024}, untuned}, one_item},
                          {3, On::gpu, Sorts{"merge", kKeys, {2400, 2500}, untuned}, one_item},
                          {120, On::all, Sorts{"auto", kEverything, {33, 64}}},
                      },
                  .never_posed = {
                      {3, On::all, Sorts{"auto", kKeys, {20000, 40000}, untuned}},
                      {3, On::all, Sorts{"auto", kIndices, {9000, 20000}, untuned}},
                      {8, On::all, Sorts{"auto", kPairs, {513, 1024}, untuned}},
                  }};
  for (const SortKind& kind : {kKeys, kPairs, kWideKeys, kEverything, kByteKeys, kValuesOnly}) {
    batches.never_posed.insert(batches.never_posed.end(),
                               {{6, On::gpu, Sorts{"odd-even", kind, {17, 32}, untuned}},
                                {6, On::gpu, Sorts{"bitonic", kind, {513, 1024}, untuned}},
                                {6, On::gpu, Sorts{"merge", kind, {17000, 300000}, untuned}}});
  }
  for (const SortKind& kind : {kKeys, kWideKeys, kByteKeys})
    batches.never_posed.push_back({20, On::cpu, Sorts{"merge", kind, {1024, 20000}, untuned}});
  for (const End end : {End::least, End::greatest}) {
    const TuningValues tuning = extreme_tuning("sort", end);
    const std::int64_t merged = end == End::least ? 1024 : 17000;
    batches.posed.insert(batches.posed.end(),
                         {{2, On::all, Sorts{"odd-even", kKeys, {32, 32}, tuning}},
                          {2, On::all, Sorts{"bitonic", kKeys, {1024, 1024}, tuning}},
                          {1, On::all, Sorts{"merge", kKeys, {merged, merged}, tuning}}});
  }
  run_jobs("sort", batches, draw_sorts);
}

}  // namespace clsift::test
