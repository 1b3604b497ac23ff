// Overlap checks, blocks and copies, on random strides, against listing every element.
#include <doctest/doctest.h>

#include <set>

#include "runtime/arrays/host_rows.hpp"
#include "runtime/arrays/layouts.hpp"
#include "runtime/arrays/overlap.hpp"
#include "support/array.hpp"
#include "support/targets.hpp"

namespace clsift::test {
namespace {

using core::HostRows;
using core::Rows;

Rows rows_of(const Layout& layout, int axis = -1) {
  return core::rows_along("array", *layout.get(), axis);
}

HostRows host_rows_of(Array& array, int axis) {
  return {static_cast<std::byte*>(array.view().data()), rows_of(array.layout(), axis)};
}

Rows random_rows(Random& random) {
  return rows_of({random.one_of({DType::uint8, DType::int16, DType::float32}),
                  {random.between(1, 4), random.between(1, 4)},
                  {random.between(-12, 12), random.between(-12, 12)}});
}

std::multiset<std::int64_t> bytes_reached(const Rows& rows, std::int64_t start) {
  std::multiset<std::int64_t> bytes;
  const std::int64_t size = core::bytes_of(rows.dtype);
  for (std::int64_t i = 0; i < rows.bytes(); ++i) {
    const std::int64_t element = i / size;
    const std::int64_t index =
        element / rows.length * rows.strides[0] + element % rows.length * rows.step;
    bytes.insert(start + index * size + i % size);
  }
  return bytes;
}

bool has_repeats(const std::multiset<std::int64_t>& bytes) {
  return std::adjacent_find(bytes.begin(), bytes.end()) != bytes.end();
}

void check_overlap(const Rows& input, const Rows& output, std::int64_t output_start) {
  const core::Region regions[] = {
      {core::reads("input", core::Cut::whole), &input},
      {core::writes("output", core::Cut::whole), &output, nullptr, output_start}};
  core::check_no_overlap(regions);
}

}  // namespace

TEST_CASE("an output that shares a byte with itself or with an input is always refused") {
  Random random(1);
  for (int round = 0; round < 3000; ++round) {
    CAPTURE(round);
    const Rows input = random_rows(random);
    const Rows output = random_rows(random);
    const std::int64_t start = 4 * random.between(-10, 10);
    const auto read = bytes_reached(input, 0);
    const auto written = bytes_reached(output, start);
    if (has_repeats(written)) {
      check_refused([&] { core::check_distinct_elements("output", output); }, "overlap itself");
    }
    if (std::any_of(read.begin(), read.end(), [&](auto byte) { return written.contains(byte); })) {
      check_refused([&] { check_overlap(input, output, start); }, "output overlaps input");
    }
  }
}

TEST_CASE("an array is contiguous exactly if every byte within its span is its own") {
  Random random(3);
  for (int round = 0; round < 1000; ++round) {
    const Rows rows = random_rows(random);
    const auto bytes = bytes_reached(rows, 0);
    const std::set<std::int64_t> distinct(bytes.begin(), bytes.end());
    CHECK(core::is_contiguous(rows) == (std::ssize(distinct) == rows.span().bytes()));
  }
}

TEST_CASE("neighbouring arrays, and two columns of one table, don't overlap") {
  const Rows dense = rows_of({DType::float32, {10}});
  CHECK_NOTHROW(check_overlap(dense, dense, 40));
  const Rows column = rows_of({DType::float32, {10}, {3}});
  CHECK_NOTHROW(check_overlap(column, column, 4));
}

TEST_CASE("copying block by block moves every element, whatever the strides") {
  Random random(2);
  for (int round = 0; round < 300; ++round) {
    CAPTURE(round);
    const DType dtype = kAllTypes[round % kAllTypes.size()];
    Extents shape;
    for (auto d = random.between(1, 4); d > 0; --d) shape.push_back(random.between(1, 5));
    Array source = Array::with_random_strides(dtype, shape, random);
    Array target = Array::with_random_strides(dtype, shape, random);
    fill_randomly(source, random);
    const auto axis = static_cast<int>(random.between(0, std::ssize(shape) - 1));
    const HostRows from = host_rows_of(source, axis);
    const HostRows to = host_rows_of(target, axis);

    std::int64_t rows_done = 0;
    while (rows_done < from.rows.count()) {
      const std::int64_t most_rows = random.between(1, 12);
      const core::RowBlock block = core::block_at(from.rows, rows_done, most_rows);
      CHECK(block.count == from.block(block).rows.count());
      CHECK(from.block(block).rows.count() <= most_rows);
      rows_done += from.block(block).rows.count();
      core::copy_elements(from.block(block), to.block(block));
    }
    CHECK(rows_done == from.rows.count());
    CHECK(target.values() == source.values());
    CHECK(target.gaps_untouched());
  }
}

TEST_CASE("a copy that is large enough for several threads has no seam") {
  constexpr std::int64_t kRows = 7;
  constexpr std::int64_t kLength = 100003;
  std::vector<std::int64_t> source(kRows * kLength);
  std::vector<std::int64_t> transposed(source.size());
  std::vector<std::int64_t> expected(source.size());
  for (std::int64_t i = 0; i < kRows * kLength; ++i) {
    source[i] = expected[i % kLength * kRows + i / kLength] = i + 1;
  }
  core::copy_elements(
      {reinterpret_cast<std::byte*>(source.data()), rows_of({DType::int64, {kRows, kLength}})},
      {reinterpret_cast<std::byte*>(transposed.data()),
       rows_of({DType::int64, {kRows, kLength}, {1, kRows}})});
  CHECK(transposed == expected);
}

}  // namespace clsift::test
