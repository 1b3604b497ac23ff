#include "cases.hpp"

#include <doctest/doctest.h>

#include <cstring>

#include "reference/row.hpp"
#include "reference/sort.hpp"
#include "support/text.hpp"

namespace clsift::test {

void add_extreme_patterns(Array& keys, Random& random) {
  const std::size_t bytes = size_of(keys.layout().dtype());
  const std::uint64_t sign = std::uint64_t{1} << (8 * bytes - 1);
  const std::uint64_t infinity = bytes == 8 ? 0x7ff0000000000000 : 0x7f800000;
  const auto share = random.one_of({0.0, 0.1, 1.0});
  for (std::int64_t i = 0; i < keys.size(); ++i) {
    if (!random.chance(share)) continue;
    const std::uint64_t bits =
        random.one_of<std::uint64_t>({0, sign, infinity, sign | infinity}) + random.between(-2, 2);
    const std::int64_t offset = reference::byte_offset(*keys.layout().get(), i);
    std::memcpy(static_cast<std::byte*>(keys.view().data()) + offset, &bits, bytes);
  }
}

void fill_with_hard_keys(Array& keys, Random& random) {
  fill_randomly(keys, random, Troubles::draw(random));
  add_extreme_patterns(keys, random);
}

DType draw_type_of_size(int bytes, Random& random) {
  while (true) {
    const DType dtype = kAllTypes.at(random.between(0, kAllTypes.size() - 1));
    if (static_cast<int>(size_of(dtype)) == bytes) return dtype;
  }
}

Report check_sort(const Caller& caller, Sorting arrays, const SortOptions& options) {
  const Context& context = caller.context;
  Call call(caller, options.variant,
            text_of("axis ", options.axis, options.descending ? ", descending" : ""));
  const Operand& keys = call.reads("keys", &arrays.keys);
  const Operand& values = call.reads("values", if_present(arrays.values));
  const Operand& keys_out = call.writes("sorted_keys", if_present(arrays.sorted_keys));
  const Operand& values_out = call.writes("sorted_values", if_present(arrays.sorted_values));
  const Operand& order = call.writes("indices", if_present(arrays.indices));
  if (arrays.distance) call.place(arrays.values ? values : keys_out, keys, *arrays.distance);
  if (arrays.in_place) call.place(keys_out, keys, 0);
  if (arrays.in_place) call.place(values_out, values, 0);
  const Report report = call.run(
      [&] {
        return sort(context, {*keys.view, values.view, keys_out.view, values_out.view, order.view},
                    options);
      },
      [&] {
        const SortPlan plan(
            context,
            {*keys.layout, values.layout, keys_out.layout, values_out.layout, order.layout},
            options);
        plan.enqueue(context.queue(),
                     {keys.mem, values.mem, keys_out.mem, values_out.mem, order.mem},
                     call.workspace_for(plan))
            .wait();
      });

  const SortArrays<ConstView> views{
      arrays.keys.view(), view_if_present(arrays.values), view_if_present(arrays.sorted_keys),
      view_if_present(arrays.sorted_values), view_if_present(arrays.indices)};
  const std::int64_t rows = reference::row_count(arrays.keys.layout(), options.axis);
  std::string mistake;
  for (std::int64_t row = 0; row < rows && mistake.empty(); ++row) {
    mistake = reference::sort_mistake(views, row, options);
  }
  CHECK_MESSAGE(mistake.empty(), call.text(), "\n", mistake);
  return report;
}

Report check_sort(const Caller& caller, const SortCase& dense, Random& random) {
  const auto make_input = [&](int bytes) {
    Array array(draw_type_of_size(bytes, random), dense.shape);
    fill_with_hard_keys(array, random);
    return array;
  };
  Sorting arrays{.keys = make_input(dense.kind.key_bytes), .in_place = dense.in_place};
  if (dense.kind.sorted_keys) arrays.sorted_keys.emplace(arrays.keys.layout());
  if (dense.kind.value_bytes > 0) arrays.values = make_input(dense.kind.value_bytes);
  if (arrays.values) arrays.sorted_values.emplace(arrays.values->layout());
  if (dense.kind.indices) arrays.indices.emplace(DType::int64, dense.shape);
  return check_sort(caller, std::move(arrays), dense.options);
}

ScopedTuning quick_tuning(const Target& target) {
  std::vector<std::pair<std::string, std::string>> values{{"merge.run", "64"},
                                                          {"merge.merge_keys", "4"}};
  if (!kRealGpu.is_met_by(target)) {
    for (const std::string variant : {"odd-even", "bitonic", "merge"}) {
      values.emplace_back(variant + ".item_bytes", "16");
      values.emplace_back(variant + ".group_size", "32");
    }
  }
  return {target.context, "sort", values};
}

}  // namespace clsift::test
