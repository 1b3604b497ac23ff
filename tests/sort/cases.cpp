#include "cases.hpp"

#include <doctest/doctest.h>

#include <array>
#include <cstring>

#include "reference/row.hpp"
#include "reference/sort.hpp"

namespace clsift::test {
namespace {

// sort moves bit patterns, so it takes float64 on every device.
DType draw_type(Random& random, int bytes) {
  while (true) {
    const DType dtype = kAllTypes.at(random.between(0, kAllTypes.size() - 1));
    if (static_cast<int>(size_of(dtype)) == bytes) return dtype;
  }
}

// Patterns at and next to the ends of every type's order, and some that differ in few bits.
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

enum { kInputKeys, kInputValues, kSortedKeys, kSortedValues, kSortedIndices, kArrayCount };
using Arrays = std::array<std::optional<Array>, kArrayCount>;

Arrays draw_arrays(const SortCase& sort_case, Random& random) {
  const auto make = [&](DType dtype) {
    return sort_case.strided ? Array::with_random_strides(dtype, sort_case.shape, random)
                             : Array(dtype, sort_case.shape);
  };
  const auto add_pair = [&](std::optional<Array>& input, std::optional<Array>& output, int bytes) {
    input = make(draw_type(random, bytes));
    fill_with_hard_keys(*input, random);
    output = sort_case.in_place ? *input : make(input->layout().dtype());
  };
  Arrays arrays;
  const SortKind& kind = sort_case.kind;
  add_pair(arrays[kInputKeys], arrays[kSortedKeys], kind.key_bytes);
  if (!kind.sorted_keys) arrays[kSortedKeys].reset();
  if (kind.value_bytes > 0) add_pair(arrays[kInputValues], arrays[kSortedValues], kind.value_bytes);
  if (kind.indices) arrays[kSortedIndices] = make(DType::int64);
  return arrays;
}

// The array that the call reads as `input`.
int source_of(const Arrays& arrays, int input, bool in_place) {
  const int output = input == kInputKeys ? kSortedKeys : kSortedValues;
  return in_place && arrays.at(output) ? output : input;
}

template <class Input, class Result>
SortArrays<Input, Result> views_of(Arrays& arrays, bool in_place) {
  const auto view = [&](int array) {
    return arrays.at(array) ? std::optional(arrays.at(array)->view()) : std::nullopt;
  };
  return {view(source_of(arrays, kInputKeys, in_place)).value(),
          view(source_of(arrays, kInputValues, in_place)), view(kSortedKeys), view(kSortedValues),
          view(kSortedIndices)};
}

void run_plan(const Context& context, const SortCase& sort_case, Arrays& arrays) {
  std::array<std::optional<Layout>, kArrayCount> layouts;
  std::array<std::optional<Buffer>, kArrayCount> buffers;
  std::array<Mem, kArrayCount> places;
  for (int i = 0; i < kArrayCount; ++i) {
    if (!arrays[i]) continue;
    layouts[i] = arrays[i]->layout();
    buffers[i] = arrays[i]->to_device(context);
    places[i] = buffers[i]->at(arrays[i]->origin());
  }
  const SortPlan plan(context,
                      {layouts[kInputKeys].value(), layouts[kInputValues], layouts[kSortedKeys],
                       layouts[kSortedValues], layouts[kSortedIndices]},
                      sort_case.options);
  const Buffer workspace(context, plan.workspace_bytes() + 16);
  const SortBuffers memory{places.at(source_of(arrays, kInputKeys, sort_case.in_place)),
                           places.at(source_of(arrays, kInputValues, sort_case.in_place)),
                           places[kSortedKeys], places[kSortedValues], places[kSortedIndices]};
  plan.enqueue(context.queue(), memory, workspace.at(16)).wait();
  for (int i = 0; i < kArrayCount; ++i) {
    if (arrays[i]) arrays[i]->from_device(buffers[i].value());
  }
}

std::string describe(const SortCase& sort_case, DType dtype) {
  std::string text =
      sort_case.options.variant + ", dtype " + std::to_string(static_cast<int>(dtype)) + ", shape";
  for (const std::int64_t size : sort_case.shape) text += " " + std::to_string(size);
  text += ", axis " + std::to_string(sort_case.options.axis);
  text += ", values of " + std::to_string(sort_case.kind.value_bytes) + " bytes";
  if (sort_case.kind.indices) text += ", indices";
  if (sort_case.options.descending) text += ", descending";
  if (sort_case.strided) text += ", strided";
  if (sort_case.in_place) text += ", in place";
  if (sort_case.planned) text += ", planned";
  return text;
}

}  // namespace

void fill_with_hard_keys(Array& keys, Random& random) {
  fill_randomly(keys, random, Troubles::draw(random));
  add_extreme_patterns(keys, random);
}

SortCase draw_case(Random& random, const SortKind& kind, const std::string& variant,
                   std::int64_t length, std::int64_t most_rows) {
  SortCase sort_case{kind, {}};
  Extents& shape = sort_case.shape;
  for (std::int64_t dims = random.one_of({0, 1, 1, 1, 2, 3}); dims > 0; --dims) {
    shape.push_back(random.between(1, most_rows));
    most_rows /= shape.back();
  }
  const auto axis = static_cast<int>(random.between(0, std::ssize(shape)));
  shape.insert(shape.begin() + axis, length);
  sort_case.options = {axis, random.chance(0.5), variant};
  sort_case.strided = random.chance(0.4);
  sort_case.in_place = random.chance(0.4);
  sort_case.planned = random.chance(0.3);
  return sort_case;
}

Report check_sort(const Context& context, const SortCase& sort_case, Random& random) {
  Arrays arrays = draw_arrays(sort_case, random);
  const Layout layout = arrays[kInputKeys].value().layout();
  INFO(describe(sort_case, layout.dtype()));
  Report report;
  if (sort_case.planned) {
    run_plan(context, sort_case, arrays);
  } else {
    report =
        sort(context, views_of<ConstView, View>(arrays, sort_case.in_place), sort_case.options);
  }

  for (const std::optional<Array>& array : arrays) CHECK((!array || array->gaps_untouched()));
  const auto views = views_of<ConstView, ConstView>(arrays, false);
  std::string mistake;
  const std::int64_t rows = reference::row_count(layout, sort_case.options.axis);
  for (std::int64_t row = 0; row < rows && mistake.empty(); ++row) {
    mistake = reference::sort_mistake(views, row, sort_case.options);
  }
  CHECK_MESSAGE(mistake.empty(), mistake);
  return report;
}

ScopedTuning quick_tuning(const Target& target) {
  std::vector<std::pair<std::string, std::string>> values{{"merge.run", "64"}};
  if (!kRealGpu.is_met_by(target)) {
    for (const std::string variant : {"odd-even", "bitonic", "merge"}) {
      values.emplace_back(variant + ".item_bytes", "16");
      values.emplace_back(variant + ".group_size", "32");
    }
    values.emplace_back("merge.merge_keys", "4");
  }
  return {target.context, "sort", values};
}

}  // namespace clsift::test
