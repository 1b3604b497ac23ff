#include "reference/sort.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "call.hpp"
#include "draw.hpp"
#include "internals.hpp"
#include "reference/row.hpp"
#include "run.hpp"
#include "sort/cases.hpp"

namespace clsift::test {
namespace {

constexpr std::int64_t kMostKeys = 5000;

DType draw_type_of_size(int bytes, Random& random) {
  while (true) {
    const DType dtype = draw_type(random);
    if (static_cast<int>(size_of(dtype)) == bytes) return dtype;
  }
}

// The arrays of one sort, and which of them share memory.
struct Sorting {
  Sorting(const SortKind& kind, const Shape& shape, Random& random) : in_place(random.chance(0.4)) {
    const Extents& extents = shape.extents;
    const DType key_type = draw_type_of_size(kind.key_bytes, random);
    const bool has_values = kind.value_bytes > 0;
    const DType value_type = has_values ? draw_type_of_size(kind.value_bytes, random) : key_type;
    if (random.chance(0.2) && (has_values || (kind.sorted_keys && !in_place))) {
      table.emplace(shape, key_type, value_type, random);
    }
    const auto make_input = [&](DType dtype) {
      Array array = table ? table->column(dtype, extents)
                          : (in_place ? draw_output : draw_input)(dtype, extents, random);
      fill_with_hard_keys(array, random);
      return array;
    };
    const auto make_output = [&](const Array& input) {
      if (in_place || (table && !has_values)) return Array(input.layout());
      return draw_output(input.layout().dtype(), extents, random);
    };
    keys = make_input(key_type);
    if (kind.sorted_keys) sorted_keys = make_output(*keys);
    if (has_values) values = make_input(value_type);
    if (has_values) sorted_values = make_output(*values);
    if (kind.indices) indices = draw_output(DType::int64, extents, random);
  }

  void run(Job& job, const SortOptions& options) {
    Call call(job, options.variant);
    const Operand& keys_in = call.reads("keys", if_present(keys));
    const Operand& values_in = call.reads("values", if_present(values));
    const Operand& keys_out = call.writes("sorted_keys", if_present(sorted_keys));
    const Operand& values_out = call.writes("sorted_values", if_present(sorted_values));
    const Operand& order = call.writes("indices", if_present(indices));
    if (table) call.place(values ? values_in : keys_out, keys_in, table->distance());
    if (in_place) call.place(keys_out, keys_in, 0);
    if (in_place) call.place(values_out, values_in, 0);
    call.run(
        [&] {
          return sort(job.context,
                      {*keys_in.view, values_in.view, keys_out.view, values_out.view, order.view},
                      options);
        },
        [&] {
          const SortPlan plan(
              job.context,
              {*keys_in.layout, values_in.layout, keys_out.layout, values_out.layout, order.layout},
              options);
          plan.enqueue(job.context.queue(),
                       {keys_in.mem, values_in.mem, keys_out.mem, values_out.mem, order.mem},
                       call.workspace_for(plan))
              .wait();
        });
  }

  void check(const SortOptions& options) const {
    const auto view_of = [](const std::optional<Array>& array) {
      return array ? std::optional(array->view()) : std::nullopt;
    };
    const SortArrays<ConstView> views{keys->view(), view_of(values), view_of(sorted_keys),
                                      view_of(sorted_values), view_of(indices)};
    const std::int64_t rows = reference::row_count(keys->layout(), options.axis);
    std::string mistake;
    for (std::int64_t row = 0; row < rows && mistake.empty(); ++row) {
      mistake = reference::sort_mistake(views, row, options);
    }
    CHECK_MESSAGE(mistake.empty(), mistake);
  }

  bool in_place;
  std::optional<TwoColumns> table;  // The keys, and the values or else the sorted keys.
  std::optional<Array> keys, values, sorted_keys, sorted_values, indices;
};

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
        draw_shape(length, std::max<std::int64_t>(kMostKeys / (length + 1), 5), random);
    const SortOptions options{shape.draw_axis(random), random.chance(0.5), variant};
    job.describe_options(text_of("axis ", options.axis, options.descending ? ", descending" : ""));
    const ScopedTuning scope = tuning ? job.tune("sort", *tuning) : quick_tuning(job.target);
    Sorting sorting(kind, shape, random);
    sorting.run(job, options);
    sorting.check(options);
  }
};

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
  constexpr SortKind kKeys{};
  constexpr SortKind kPairs{.value_bytes = 4};
  constexpr SortKind kIndices{.indices = true, .sorted_keys = false};
  constexpr SortKind kEverything{.key_bytes = 8, .value_bytes = 8, .indices = true};
  constexpr SortKind kByteKeys{.key_bytes = 1};
  constexpr SortKind kValuesOnly{.key_bytes = 2, .value_bytes = 4, .sorted_keys = false};
  run_jobs("sort",
           {
               {200, On::all, Sorts{"odd-even", kKeys, {17, 32}}},
               {160, On::all, Sorts{"odd-even", kEverything, {0, 2}}},
               {240, On::all, Sorts{"bitonic", kPairs, {33, 64}}},
               {240, On::all, Sorts{"auto", kEverything, {33, 64}}},
               {160, On::cpu, Sorts{"bitonic", kKeys, {513, 1024}}},
               {320, On::all, Sorts{"merge", kKeys, {65, 1500}}},
               {240, On::all, Sorts{"merge", kIndices, {65, 600}}},
               {160, On::cpu, Sorts{"merge", kByteKeys, {65, 600}}},
               {160, On::cpu, Sorts{"merge", kValuesOnly, {65, 600}}},
           },
           draw_sorts);
}

}  // namespace clsift::test
