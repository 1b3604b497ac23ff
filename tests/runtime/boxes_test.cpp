// Volumes, cut on all three axes. No kernel runs: each element holds its own number, and the host
// looks at what reached the device.
#include <doctest/doctest.h>

#include <numeric>
#include <set>

#include "pieces/pipeline.hpp"
#include "reference/filter.hpp"
#include "support/targets.hpp"

namespace clsift::test {
namespace {

using Point = core::PerAxis<std::int64_t>;

constexpr int kSamples = 0, kOutputs = 1;
constexpr std::int64_t kVolumes = 2;
constexpr Point kVolumeSides{17, 9, 7}, kWindowSides{4, 3, 2}, kBefore{1, 2, 0};

std::vector<Point> points_in(const Point& sides) {
  std::vector<Point> points;
  for (std::int64_t i = 0; i < sides[0] * sides[1] * sides[2]; ++i)
    points.push_back({i % sides[0], i / sides[0] % sides[1], i / sides[0] / sides[1]});
  return points;
}

struct Volumes {
  core::Rows rows;
  std::vector<std::int32_t> numbers;

  explicit Volumes(const Point& sides)
      : rows(core::Rows{DType::int32, sides[0], 1, 3, {kVolumes, sides[2], sides[1]}}.row_by_row()),
        numbers(rows.size()) {
    std::iota(numbers.begin(), numbers.end(), 0);
  }

  Volumes(core::Piece& piece, int id) : rows(*piece.layouts[id]), numbers(rows.span().bytes() / 4) {
    piece.fetch(id, numbers.data(), rows.span().bytes());
  }

  core::HostArray as(core::Cut cut) {
    return {{reinterpret_cast<std::byte*>(numbers.data()), rows}, core::reads("volumes", cut)};
  }

  // -1 where the edge gives no sample.
  [[nodiscard]] std::int32_t at(std::int64_t volume, const Point& point, Edge edge) const {
    std::int64_t offset = volume * rows.strides[0];
    for (int axis = 0; axis < core::kMaxAxes; ++axis) {
      const auto source = reference::source_of(point[axis], rows.extent(axis), edge);
      if (!source) return -1;
      offset += *source * rows.stride(axis);
    }
    return numbers.at(offset);
  }
};

core::Cutting cutting_of_volumes(const core::Rows& outputs, Edge edge) {
  core::Cutting cutting{.rows = core::Rows::dense(DType::int32, kVolumes, outputs.length)};
  for (int axis = 0; axis < core::kMaxAxes; ++axis) {
    const std::int64_t lead = edge == Edge::valid ? 0 : kBefore[axis];
    cutting.axes[axis] = {outputs.extent(axis), {kWindowSides[axis], lead, edge == Edge::wrap}, 4};
  }
  cutting.use_of_box = [](const core::Sides& sides) {
    std::int64_t sample_bytes = 4, output_bytes = 4;
    for (int axis = 0; axis < core::kMaxAxes; ++axis) {
      sample_bytes *= sides[axis] + kWindowSides[axis] - 1;
      output_bytes *= sides[axis];
    }
    return core::MemoryUse{.total = sample_bytes + output_bytes};
  };
  return cutting;
}

// Checks that a kernel which pads its piece would see the windows of the whole volumes, and make
// each output once. Returns the number of places where pieces begin, on each axis.
Point check_boxes(const Target& target, Edge edge, std::int64_t max_memory) {
  Point sides = kVolumeSides;
  for (int axis = 0; edge == Edge::valid && axis < core::kMaxAxes; ++axis)
    sides[axis] -= kWindowSides[axis] - 1;
  Volumes samples(kVolumeSides), outputs(sides);
  const core::Cutting cutting = cutting_of_volumes(outputs.rows, edge);
  std::vector<int> times_made(outputs.numbers.size());
  core::PerAxis<std::set<std::int64_t>> begins;
  std::int64_t wrong = 0;

  const auto look_at = [&](core::Piece& piece) {
    const Volumes own_samples(piece, kSamples), own_outputs(piece, kOutputs);
    Point own_sides;
    for (int axis = 0; axis < core::kMaxAxes; ++axis) {
      own_sides[axis] = own_outputs.rows.extent(axis);
      begins[axis].insert(piece.box[axis].begin);
    }
    for (std::int64_t volume = 0; volume < piece.block.count; ++volume) {
      for (const Point& output : points_in(own_sides)) {
        ++times_made.at(own_outputs.at(volume, output, edge));
        for (Point in_whole : points_in(kWindowSides)) {
          Point in_piece;
          for (int axis = 0; axis < core::kMaxAxes; ++axis) {
            in_whole[axis] += piece.box[axis].begin + output[axis] - cutting.axes[axis].halo.lead;
            in_piece[axis] = in_whole[axis] - piece.first_sample[axis];
          }
          wrong += own_samples.at(volume, in_piece, edge) !=
                   samples.at(piece.block.first_row + volume, in_whole, edge);
        }
      }
    }
  };
  const ScopedMemoryLimit limit(target.context, max_memory);
  const core::Outcome outcome =
      core::run_in_pieces(runtime_of(target.context), {},
                          {samples.as(core::Cut::with_halo), outputs.as(core::Cut::by_rows)},
                          cutting, [&](core::Piece& piece) {
                            piece.launcher = core::nothing_to_do();
                            piece.on_done = look_at;
                          });
  CHECK(wrong == 0);
  CHECK(std::ranges::count(times_made, 1) == std::ssize(times_made));
  CHECK(outcome.device_bytes <= max_memory);
  return {std::ssize(begins[0]), std::ssize(begins[1]), std::ssize(begins[2])};
}

}  // namespace

TEST_CASE("boxes with halos on three axes hold their windows under every edge") {
  on_each_target([](const Target& target) {
    for (const Edge edge : {Edge::reflect, Edge::mirror, Edge::nearest, Edge::wrap, Edge::constant,
                            Edge::shrink, Edge::valid}) {
      CAPTURE(static_cast<int>(edge));
      CHECK(check_boxes(target, edge, 1 << 20) == Point{1, 1, 1});
      CHECK(std::ranges::min(check_boxes(target, edge, 450)) > 1);
    }
    // One window and its output take 100 bytes.
    CHECK(check_boxes(target, Edge::wrap, 100) == kVolumeSides);
    check_refused([&] { check_boxes(target, Edge::wrap, 99); }, "needs 100");
  });
}

}  // namespace clsift::test
